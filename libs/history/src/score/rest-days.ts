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

/**
 * The dates on which a WHOOP was worn and its workouts are known, so that having none means rest. A workouts file that
 * came alone does not say what it covers, so each workout vouches for the likeliest cycles file that has its date.
 */
export function datesWithKnownWorkouts(digests: readonly Digest[]): string[] {
  const periods = periodsOf(digests);
  const daysWith = (fact: 'worn' | 'workout'): Digest[] => digests.filter(({ cycle }) => cycle?.[fact]);
  const known = new Set(periods.filter(({ withWorkouts }) => withWorkouts));
  for (const day of daysWith('workout').map(({ date }) => dayNumber(date))) {
    // The day after a file's last was unfinished. A workout on it may be that export's or the next, and proves nothing.
    const period = periods.find(({ from, to }) => from <= day && day <= to + 1) ?? UNNOTED;
    if (day <= period.to) known.add(period);
  }
  return daysWith('worn').flatMap(({ date }) => {
    const day = dayNumber(date);
    const covering = periods.filter(({ from, to }) => from <= day && day <= to);
    return (covering.length > 0 ? covering : [UNNOTED]).some((period) => known.has(period)) ? date : [];
  });
}

export function asRestDay(digest: Digest): Digest {
  return digest.load === null && digest.workouts.length === 0 ? { ...digest, load: 0, loadEstimated: true } : digest;
}
