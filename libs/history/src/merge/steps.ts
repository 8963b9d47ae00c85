import { round, sum } from '@keely/scores';
import { addDays, duration, HOUR, MINUTE, overlap, SECOND, type Interval } from '../calendar.js';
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

/** Steps spread evenly over an interval. */
interface Stretch extends Interval {
  steps: number;
}

function stepsDuring(stretch: Stretch, interval: Interval): number {
  return (stretch.steps * overlap(stretch, interval)) / duration(stretch);
}

/** The parts of an interval outside some stretches, which are in order and apart. */
function gapsIn({ start, end }: Interval, stretches: readonly Stretch[]): Interval[] {
  return [...stretches, { start: end }]
    .map((next, i) => ({ start: Math.max(start, stretches[i - 1]?.end ?? start), end: next.start }))
    .filter((gap) => duration(gap) > 0);
}

/** What each of a writer's samples adds to the stretches that better writers counted. Both are in order and apart. */
function additions(samples: Sample[], counted: readonly Stretch[]): { at: number; stretches: Stretch[] }[] {
  let first = 0;
  return samples.flatMap(({ at, length, value }) => {
    const sample = { start: at, end: at + length };
    while ((counted[first]?.end ?? Infinity) <= sample.start) first++;
    let last = first;
    while ((counted[last]?.start ?? Infinity) < sample.end) last++;
    const seen = counted.slice(first, last);
    const gaps = gapsIn(sample, seen);
    const unseen = sum(gaps.map(duration));
    // No more than its share of the unseen time, and no more than it counted beyond the others.
    const added = Math.min((value * unseen) / length, value - sum(seen.map((other) => stepsDuring(other, sample))));
    return added > 0 ? { at, stretches: gaps.map((gap) => ({ ...gap, steps: (added * duration(gap)) / unseen })) } : [];
  });
}

/** A day's steps from samples. `series` has the winning writer first; the others only add what it did not see. */
export function countSteps(series: readonly Series[], day: Interval): CountedSteps | null {
  const window = { start: day.start - MARGIN, end: day.end + MARGIN };
  let counted: Stretch[] = [];
  let total = 0;
  let source: Source | undefined;
  for (const writer of series) {
    const added = additions(disjoint(samplesWithin(writer, window)), counted);
    counted = [...counted, ...added.flatMap(({ stretches }) => stretches)].sort((a, b) => a.start - b.start);
    for (const { stretches } of added.filter(({ at }) => at >= day.start && at < day.end)) {
      total += sum(stretches.map(({ steps }) => steps));
      source ??= writer.source;
    }
  }
  return source ? { source, total: round(total), byMinute: stepsByMinute(counted, day) } : null;
}

function stepsByMinute(stretches: readonly Stretch[], day: Interval): number[] {
  const minutes = Array<number>(Math.ceil(duration(day) / MINUTE)).fill(0);
  for (const stretch of stretches) {
    const until = Math.min(minutes.length, (stretch.end - day.start) / MINUTE);
    for (let minute = Math.max(0, Math.floor((stretch.start - day.start) / MINUTE)); minute < until; minute++) {
      const start = day.start + minute * MINUTE;
      minutes[minute]! += stepsDuring(stretch, { start, end: start + MINUTE });
    }
  }
  return minutes;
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
