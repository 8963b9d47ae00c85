import { byMonth, byWeek, meanOf, type Point } from '../charts/series.js';
import { drawTimeChart } from '../charts/time-chart.js';
import type { Show } from '../frame/show.js';
import { rangeText, type Measure } from './measures.js';

export interface Period {
  label: string;
  days: number;
  /** Whether the chart has a mark for each week, rather than for each day. */
  weekly?: boolean;
  hasTick(date: string, back: number): boolean;
  tickFormat: string;
}

const every = (days: number): Pick<Period, 'hasTick' | 'tickFormat'> => ({
  hasTick: (_date, back) => back % days === 0,
  tickFormat: 'd MMM',
});

export const PERIODS = new Map<string, Period>([
  ['2w', { label: '2 weeks', days: 14, ...every(4) }],
  ['1m', { label: 'Month', days: 30, ...every(7) }],
  ['3m', { label: '3 months', days: 91, ...every(21) }],
  [
    '1y',
    {
      label: 'Year',
      days: 364,
      weekly: true,
      hasTick: (date) => /-(01|04|07|10)-01/.test(date),
      tickFormat: 'MMM ’yy',
    },
  ],
  [
    '5y',
    { label: '5 years', days: 1827, weekly: true, hasTick: (date) => date.endsWith('-01-01'), tickFormat: 'yyyy' },
  ],
]);

const YEAR_DAYS = 366;

/** One measure's card: its mean, its chart, and the same figures as a table. Null if it was never measured. */
export function trendOf(measure: Measure, daily: Point[], period: Period, show: Show): object | null {
  const values = daily.flatMap(({ value }) => value ?? []);
  if (values.length === 0) return null;
  const { label, unit, tone, bars, text, toneOf = () => tone, limits = [] } = measure;
  const mean = text(meanOf(values)!);
  const coverage = `${show.number(values.length)} of ${show.count(daily.length, 'day')} measured`;
  const extremes = `lowest ${text(Math.min(...values))}, highest ${text(Math.max(...values))}`;
  const dotted = period.weekly && period.days <= YEAR_DAYS && !bars;
  return {
    label,
    dotted,
    mean,
    coverage,
    rangeName: measure.rule ? 'Normal range' : 'Target',
    chart: {
      unit: period.weekly ? `${unit} · weekly average` : unit,
      tone,
      description: `${label}: average ${mean}, ${extremes}; ${coverage}.`,
      ...drawTimeChart({
        dates: daily.map(({ date }) => date),
        points: period.weekly ? byWeek(daily) : daily,
        behind: dotted ? daily : [],
        bars,
        // A line that stays low would be flat against its upper limit.
        reach: bars ? limits : limits.slice(0, 1),
        toneOf,
        labelOf: (date, back) => period.hasTick(date, back) && show.date(date, period.tickFormat),
      }),
    },
    rows: (period.weekly ? byMonth(daily) : daily)
      .filter(({ value }) => value !== null)
      .reverse()
      .map(({ date, value, range }) => [
        show.date(date, period.weekly ? 'MMM yyyy' : 'd MMM'),
        text(value!),
        range ? rangeText(measure, range) : '–',
      ]),
  };
}
