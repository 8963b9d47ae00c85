import { addDays } from './calendar.js';
import type { Insight, Night } from './figures.js';

/** A tag as logged for the day that it describes. */
export interface LoggedTag {
  date: string;
  name: string;
  present: boolean;
}

/** What each tag does to the next morning's Recovery, for tags with five scored mornings both with and without. */
export function tagEffects(nights: readonly Pick<Night, 'date' | 'recovery'>[], tags: readonly LoggedTag[]): Insight[] {
  const scores = new Map(nights.map((night) => [night.date, night.recovery?.score]));
  const mean = (values: number[]): number => values.reduce((a, b) => a + b) / values.length;
  const error = (values: number[]): number => mean(values.map((v) => (v - mean(values)) ** 2)) / (values.length - 1);
  return [...new Set(tags.map((tag) => tag.name))].sort().flatMap((name) => {
    const after = (present: boolean): number[] =>
      tags
        .filter((tag) => tag.name === name && tag.present === present)
        .flatMap((tag) => scores.get(addDays(tag.date, 1)) ?? []);
    const [present, absent] = [after(true), after(false)];
    if (present.length < 5 || absent.length < 5) return [];
    const difference = mean(present) - mean(absent);
    const margin = 2 * Math.sqrt(error(present) + error(absent));
    return {
      tag: name,
      difference,
      low: difference - margin,
      high: difference + margin,
      days_present: present.length,
      days_absent: absent.length,
      significant: Math.abs(difference) > margin,
    };
  });
}
