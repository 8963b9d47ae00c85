import { IANAZone } from 'luxon';
import { DAY, localDate } from './rows/times.js';

const MAX_REMEMBERED = 50_000;

/** Minutes east of UTC at an instant. */
export type OffsetAt = (instant: number) => number;

/** Asking the zone database takes microseconds, too long for millions of samples, so days are remembered. */
export function offsetsIn(timeZone: string): OffsetAt {
  const zone = IANAZone.create(timeZone);
  const atMidnight = new Map<number, number>();
  const onDay = (day: number): number => {
    if (atMidnight.size > MAX_REMEMBERED) atMidnight.clear();
    if (!atMidnight.has(day)) atMidnight.set(day, zone.offset(day * DAY));
    return atMidnight.get(day)!;
  };
  return (instant) => {
    const day = Math.floor(instant / DAY);
    const offset = onDay(day);
    return offset === onDay(day + 1) ? offset : zone.offset(instant);
  };
}

export function dateAt(at: number, offsetAt: OffsetAt): string {
  return localDate({ at, offsetMin: offsetAt(at) });
}
