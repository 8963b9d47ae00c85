import { dayNumber } from '../calendar.js';
import type { Digest } from '../merge/digest.js';
import { most, ranked } from '../precedence.js';

/** The days of one cycles file, by their numbers. */
interface Period {
  from: number;
  to: number;
  withWorkouts: boolean;
}

/** For days from before uploads were noted on their records. */
const UNNOTED: Period = { from: -Infinity, to: Infinity, withWorkouts: false };

/** First those that surely brought their workouts, then the shortest: a longer file may have come later, and alone. */
function periodsOf(digests: readonly Digest[]): Period[] {
  const periods = digests.flatMap(({ date, cycle }) =>
    (cycle?.uploads ?? []).map(({ from, withWorkouts }) => ({
      from: dayNumber(from),
      to: dayNumber(date),
      withWorkouts,
    })),
  );
  return ranked(
    periods,
    most(({ withWorkouts }) => withWorkouts),
    most(({ from, to }) => from - to),
    most(({ to }) => to),
  );
}

/** A pause up to the file's end that is longer than this, and than any before it, suggests an older workouts file. */
const PLAUSIBLE_PAUSE_DAYS = 28;

/** The last day of a period for which its workouts are known, given the days of those that vouch for it. */
function knownThrough(period: Period, workoutDays: number[]): number {
  if (period.withWorkouts) return period.to;
  if (workoutDays.length === 0) return -Infinity;
  if (period === UNNOTED) return period.to;
  let [last, longestPause] = [period.from, PLAUSIBLE_PAUSE_DAYS];
  for (const day of workoutDays.toSorted((a, b) => a - b))
    [last, longestPause] = [day, Math.max(longestPause, day - last)];
  return period.to - last > longestPause ? last : period.to;
}

/**
 * The dates on which a WHOOP was worn and its workouts are known, so that having none means rest. A workouts file that
 * came alone does not say what it covers, so each workout vouches for the likeliest cycles file that has its date.
 */
export function datesWithKnownWorkouts(digests: readonly Digest[]): string[] {
  const periods = periodsOf(digests);
  const daysWith = (fact: 'worn' | 'workout'): Digest[] => digests.filter(({ cycle }) => cycle?.[fact]);
  const vouching = new Map<Period, number[]>([...periods, UNNOTED].map((period) => [period, []]));
  for (const day of daysWith('workout').map(({ date }) => dayNumber(date))) {
    // The day after a file's last was unfinished. A workout on it may be that export's or the next, and proves nothing.
    const period = periods.find(({ from, to }) => from <= day && day <= to + 1) ?? UNNOTED;
    if (day <= period.to) vouching.get(period)!.push(day);
  }
  const reach = new Map([...vouching].map(([period, days]) => [period, knownThrough(period, days)]));
  return daysWith('worn').flatMap(({ date }) => {
    const day = dayNumber(date);
    const covering = periods.filter(({ from, to }) => from <= day && day <= to);
    return (covering.length > 0 ? covering : [UNNOTED]).some((period) => day <= reach.get(period)!) ? date : [];
  });
}

export function asRestDay(digest: Digest): Digest {
  return digest.load === null && digest.workouts.length === 0 ? { ...digest, load: 0, loadEstimated: true } : digest;
}
