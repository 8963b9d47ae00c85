import { DAY } from '@keely/history';
import { DateTime, IANAZone } from 'luxon';
import { localDate, type Moment } from './times.js';

const MAX_REMEMBERED = 50_000;

/** The moment at which clocks in the zone showed these digits. */
export function fromWallClock(wall: number, timeZone: string): Moment {
  const time = DateTime.fromMillis(wall, { zone: 'utc' }).setZone(timeZone, { keepLocalTime: true });
  return { at: time.toMillis(), offsetMin: time.offset };
}

export function inZone(at: number, timeZone: string): Moment {
  return { at, offsetMin: IANAZone.create(timeZone).offset(at) };
}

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
