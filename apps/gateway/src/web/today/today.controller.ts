import { isOutage } from '@keely/contracts';
import { addDays } from '@keely/history';
import { Get, Query } from '@nestjs/common';
import type { Form } from '../../pages/form.js';
import { PageController, SignedIn, Visitor } from '../../pages/page.decorators.js';
import type { View } from '../../pages/view.js';
import type { Api } from '../frame/api.js';
import { Apis } from '../frame/apis.js';
import { dateIn } from '../frame/forms.js';
import { screen } from '../frame/screen.js';
import { Show } from '../frame/show.js';
import { uploadScreen } from '../imports/upload-screen.js';
import { AppNames } from '../journal/app-names.js';
import type { Row } from '../journal/journal-days.js';
import { latestDates } from '../trends/latest.js';
import { recoveryLevel, type Day } from '../trends/measures.js';
import { datesUpTo, LEARNING_DAYS } from '../trends/points.js';
import daytime from './daytime.eta';
import { loadCard, stressGauge } from './daytime.js';
import morning from './morning.eta';
import { recoveryCard, sleepCard, vitalsOn } from './morning.js';
import todayPage from './today.eta';

const WEEK = 7;
const DAYS_AHEAD = 3;

/** Null while the journal is down, which should not take the morning's figures with it. */
async function journalOn(api: Api, date: string): Promise<{ entries: Row[]; tags: Row[] } | null> {
  const list = (kind: string): Promise<Row[]> => api.all(`/v1/journal/${kind}`, { from: date, to: date });
  try {
    const [entries, tags] = await Promise.all([list('entries'), list('tags')]);
    return { entries, tags };
  } catch (error) {
    if (isOutage(error)) return null;
    throw error;
  }
}

@PageController()
@SignedIn()
export class TodayController {
  constructor(
    private readonly apis: Apis,
    private readonly appNames: AppNames,
  ) {}

  /** The date asked for, or else the latest. */
  @Get()
  async day(@Visitor() visitor: Visitor, @Query() query: Form): Promise<View> {
    const [api, show] = [this.apis.person(visitor), new Show(visitor)];
    const asked = dateIn(query, 'date');
    const date = asked ?? (await latestDates(api, show.today)).open;
    if (!date) return uploadScreen({ title: 'Welcome to Keely', section: '/' });
    // The week around a date that was asked for, but not into the future.
    const ahead = addDays(date, asked ? DAYS_AHEAD : 0);
    const to = date > show.today ? date : ahead < show.today ? ahead : show.today;
    const [{ data: days }, journal] = await Promise.all([
      api.page<Day>('/v1/days', { to, limit: LEARNING_DAYS + WEEK }),
      journalOn(api, date),
    ]);

    const dayOn = (wanted: string): Day | undefined => days.find((day) => day.date === wanted);
    const { nights: night = null, days: figures = null, workouts = [] } = dayOn(date) ?? {};
    const week = datesUpTo(to, WEEK).map((each) => {
      const score = dayOn(each)?.nights?.recovery?.score;
      return { date: each, score, level: score === undefined ? 'none' : recoveryLevel(score) };
    });
    const recent = { [show.today]: 'Today', [addDays(show.today, -1)]: 'Yesterday' }[date];
    return screen(todayPage, {
      title: recent ?? show.date(date),
      heading: null,
      section: '/',
      parts: { morning, daytime },
      data: {
        recent,
        date,
        week,
        behind: !asked && date < show.today,
        before: addDays(date, -1),
        after: date < show.today && addDays(date, 1),
        night,
        nightBefore: days.find((day) => day.nights && day.date < date)?.date,
        figures,
        workouts,
        recovery: night && recoveryCard(night, show),
        sleep: night && sleepCard(night, show),
        vitals: vitalsOn(date, days, show),
        load: figures && loadCard(figures, show),
        stress: figures && stressGauge(figures, show),
        journal,
        authorOf: journal && (await this.appNames.authorsOf(visitor, [...journal.entries, ...journal.tags])),
      },
    });
  }
}
