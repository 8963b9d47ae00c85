import type { Insight } from '@keely/history';
import { axisOver } from '../charts/axis.js';
import { drawGauge } from '../charts/gauge.js';
import type { Show } from '../frame/show.js';

/** Each tag's effect with its interval, all on one axis. Only one that stands out from chance gets a colour. */
export function effectsOf(insights: Insight[], show: Show): object[] {
  const axis = axisOver([-5, 5, ...insights.flatMap(({ low, high }) => [low, high])]);
  return insights.map((insight, index) => {
    const { tag, difference, low, high, significant } = insight;
    const tone = significant ? (difference < 0 ? 'low' : 'high') : 'neutral';
    const interval = `likely ${show.signed(low)} to ${show.signed(high)}`;
    const gauge = drawGauge({
      axis,
      thin: true,
      description: `${tag}: ${show.signed(difference)} points, ${interval}`,
      unit: index === insights.length - 1 ? 'Points of Recovery the next morning' : undefined,
      tick: (value) => show.signed(value),
      bars: [{ from: low, to: high, tone: `${tone} faint` }],
      line: { at: 0 },
      dot: { at: difference, tone },
    });
    return { ...insight, interval, gauge };
  });
}
