import { DateTime, IANAZone } from 'luxon';
import type { Moment } from './times.js';

/** The moment at which clocks in the zone showed these digits. */
export function fromWallClock(wall: number, timeZone: string): Moment {
  const time = DateTime.fromMillis(wall, { zone: 'utc' }).setZone(timeZone, { keepLocalTime: true });
  return { at: time.toMillis(), offsetMin: time.offset };
}

export function inZone(at: number, timeZone: string): Moment {
  return { at, offsetMin: IANAZone.create(timeZone).offset(at) };
}
