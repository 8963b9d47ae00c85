import { round, sum } from '@keely/scores';
import { addDays, duration, HOUR, MINUTE, SECOND, type Interval } from '../calendar.js';
import { bySource, groupBy, isFragment, measured, most, ranked, writerKey, type Writer } from '../precedence.js';
import type { DayRecord, Source } from '../records.js';
import { samplesWithin, type Sample, type Series } from './samples.js';

export interface CountedSteps {
  /** The best source that counted any. */
  source: Source;
  total: number;
  /** The steps in each minute of the day. */
  byMinute: number[];
}

/** Samples across midnight are matched against other writers' this far into the next and previous days. */
const MARGIN = 2 * HOUR;

/** One writer's samples without overlaps. Counts that have no length are added up by the minute that they fall in. */
function disjoint(samples: Sample[]): Sample[] {
  const points = samples.filter(({ length }) => length < SECOND);
  const minutes = [...groupBy(points, ({ at }) => `${Math.floor(at / MINUTE)}`)].map(([minute, counts]) => ({
    at: Number(minute) * MINUTE,
    length: MINUTE,
    value: sum(counts.filter(({ at }, i) => at !== counts[i - 1]?.at).map(({ value }) => value)),
  }));
  let reached = -Infinity;
  return [...samples.filter(({ length }) => length >= SECOND), ...minutes]
    .sort((a, b) => a.at - b.at || b.length - a.length || b.value - a.value)
    .flatMap(({ at, length, value }) => {
      const [start, end] = [Math.max(at, reached), at + length];
      if (end <= start) return [];
      reached = end;
      return { at: start, length: end - start, value: (value * (end - start)) / length };
    });
}

/** A day's steps from samples. `series` has the winning writer first; the others only add what it did not see. */
export function countSteps(series: readonly Series[], day: Interval): CountedSteps | null {
  const window = { start: day.start - MARGIN, end: day.end + MARGIN };
  const writers = series
    .map((writer) => ({ source: writer.source, samples: disjoint(samplesWithin(writer, window)) }))
    .filter(({ samples }) => samples.length > 0);
  if (writers.length === 0) return null;
  const perSecond = new Float64Array(duration(window) / SECOND);
  const during = (start: number, length: number, steps = perSecond): Float64Array => {
    const first = Math.floor((start - window.start) / SECOND);
    return steps.subarray(Math.max(0, first), Math.max(0, first + Math.max(1, Math.round(length / SECOND))));
  };

  let total = 0;
  let source: Source | undefined;
  for (const writer of writers) {
    const byBetterWriters = perSecond.slice();
    for (const { at, length, value } of writer.samples) {
      const seen = during(at, length, byBetterWriters);
      const free = seen.reduce((count, steps) => count + (steps === 0 ? 1 : 0), 0);
      // No more than its share of the unseen time, and no more than it counted beyond the others.
      const added = Math.min((value * free) / seen.length, value - seen.reduce((all, steps) => all + steps, 0));
      if (!(added > 0)) continue;
      const seconds = during(at, length);
      seen.forEach((steps, i) => {
        if (steps === 0) seconds[i] = added / free;
      });
      if (at < day.start || at >= day.end) continue;
      total += added;
      source ??= writer.source;
    }
  }
  if (!source) return null;
  const byMinute = Array.from({ length: Math.ceil(duration(day) / MINUTE) }, (_, minute) =>
    during(day.start + minute * MINUTE, MINUTE).reduce((all, steps) => all + steps, 0),
  );
  return { source, total: round(total), byMinute };
}

/**
 * Whether a writer's samples on a date are only the edge of a neighbouring day that it has totalled. That happens
 * when it cuts days in another zone than the person's, and they would count twice.
 */
export function spillsOver(writer: Writer, date: string, days: readonly DayRecord[]): boolean {
  const own = days.filter((day) => day.steps && writerKey(day) === writerKey(writer));
  const beside = [addDays(date, -1), addDays(date, 1)];
  return !own.some((day) => day.date === date) && own.some((day) => !day.open && beside.includes(day.date));
}

/** A maker's total cannot be laid over samples, so one figure is chosen. No steps at all means that nothing was worn. */
export function chooseSteps(
  days: readonly DayRecord[],
  counted: CountedSteps | null,
  sourceOrder: readonly Source[],
): number | null {
  const totals = days.flatMap(({ source, open, steps }) => (steps && steps > 0 ? { source, open, steps } : []));
  const finished = totals.filter(({ open }) => !open);
  const figures = finished.length ? finished : totals;
  if (counted && measured(counted.total) && !finished.some(({ source }) => source === counted.source)) {
    figures.push({ source: counted.source, open: false, steps: counted.total });
  }
  const highest = Math.max(...figures.map(({ steps }) => steps));
  const [best] = ranked(
    figures,
    most(({ steps }) => !isFragment(steps, highest)),
    bySource(sourceOrder),
    most(({ steps }) => steps),
  );
  return best?.steps ?? null;
}
