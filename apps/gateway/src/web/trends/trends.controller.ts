import { addDays, type Insight } from '@keely/history';
import { Get, Query } from '@nestjs/common';
import { field, type Form } from '../../pages/form.js';
import { PageController, SignedIn, Visitor } from '../../pages/page.decorators.js';
import type { View } from '../../pages/view.js';
import timeChart from '../charts/time-chart.eta';
import { withQuery } from '../frame/api.js';
import { Apis } from '../frame/apis.js';
import { dateIn } from '../frame/forms.js';
import { screen, type Link, type Screen } from '../frame/screen.js';
import { Show } from '../frame/show.js';
import effectsPage from './effects.eta';
import { effectsOf } from './effects.js';
import { latestDates } from './latest.js';
import { measuresFor, type Day } from './measures.js';
import { datesOf, PERIODS } from './periods.js';
import { isMixed, LEARNING_DAYS, pointsOf } from './points.js';
import { trendOf } from './trend.js';
import trendsPage from './trends.eta';

const TABS: Link[] = [
  ['Measures', '/trends'],
  ['What tags do', '/trends/tags'],
];

const tab = (current: string): Screen => ({ title: 'Trends', section: '/trends', tabs: { links: TABS, current } });

@PageController('trends')
@SignedIn()
export class TrendsController {
  constructor(private readonly apis: Apis) {}

  @Get()
  async measures(@Visitor() visitor: Visitor, @Query() query: Form): Promise<View> {
    const [api, show] = [this.apis.person(visitor), new Show(visitor)];
    const over = PERIODS.has(field(query, 'over')) ? field(query, 'over') : '1m';
    const period = PERIODS.get(over)!;
    const asked = dateIn(query, 'to');
    const { last, open: latest } = await latestDates(api, show.today);
    const to = asked ?? latest ?? show.today;
    const from = addDays(to, 1 - period.days);
    const days = await api.all<Day>('/v1/days', { from: addDays(from, -LEARNING_DAYS), to });

    const shown = days.filter(({ date }) => date >= from);
    const dates = datesOf(period, to, shown.at(-1)?.date);
    const trends = Object.values(measuresFor(show)).map((measure) => ({
      label: measure.label,
      mixed: isMixed(measure, shown),
      card: trendOf(measure, pointsOf(measure, days, dates), period, show),
    }));
    const shifted = (by: number): string => withQuery('/trends', { over, to: addDays(to, by) });
    return screen(trendsPage, {
      ...tab('Measures'),
      parts: { timeChart },
      data: {
        latest,
        period,
        from: dates[0],
        to,
        periods: [...PERIODS].map(([name, { label }]) => [label, withQuery('/trends', { over: name, to: asked })]),
        earlier: shifted(-period.days),
        later: last && to < last && shifted(period.days),
        cards: trends.flatMap(({ card, mixed }) => (card ? { ...card, mixed } : [])),
        unmeasured: trends.filter(({ card }) => !card).map(({ label }) => label),
      },
    });
  }

  @Get('tags')
  async tags(@Visitor() visitor: Visitor): Promise<View> {
    const { data } = await this.apis.person(visitor).page<Insight>('/v1/insights');
    return screen(effectsPage, { ...tab('What tags do'), data: { effects: effectsOf(data, new Show(visitor)) } });
  }
}
