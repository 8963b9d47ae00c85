import { effects, round } from '@keely/scores';
import { addDays } from './calendar.js';
import type { Insight, Night } from './figures.js';
import { compareText, groupBy } from './precedence.js';

/** A tag as logged for the day that it describes. */
export interface LoggedTag {
  date: string;
  name: string;
  present: boolean;
}

/**
 * What each tag does to the next morning's Recovery, the surest effect first. A tag needs five scored mornings both
 * with and without it; days when it was not logged count for neither. If one writer logged it as present and another
 * as absent, it was present.
 */
export function tagEffects(nights: readonly Pick<Night, 'date' | 'recovery'>[], tags: readonly LoggedTag[]): Insight[] {
  const scoreAfter = new Map(nights.map(({ date, recovery }) => [addDays(date, -1), recovery?.score]));
  const ordered = tags.toSorted((a, b) => compareText(a.name, b.name) || compareText(a.date, b.date));
  const comparisons = [...groupBy(ordered, ({ name }) => name.trim().toLowerCase()).values()].map((logs) => {
    const days = [...groupBy(logs, ({ date }) => date)];
    const scores = (present: boolean): number[] =>
      days.flatMap(([date, rows]) => (rows.some((row) => row.present) === present ? (scoreAfter.get(date) ?? []) : []));
    return { name: logs[0].name, present: scores(true), absent: scores(false) };
  });
  return effects(comparisons).map(({ name, difference, margin, present, absent, significant }) => ({
    tag: name,
    difference: round(difference, 1),
    low: round(difference - margin, 1),
    high: round(difference + margin, 1),
    days_present: present.length,
    days_absent: absent.length,
    significant,
  }));
}
