import { fromWallClock, type OffsetAt } from '../rows/zones.js';
import type { Messages } from './decode.js';

export const FIT_EPOCH = Date.UTC(1989, 11, 31);
/** FIT times before this count from power-on. */
const FIRST_REAL_TIME = FIT_EPOCH + 0x10000000 * 1000;
const QUARTER_HOUR_MS = 15 * 60_000;

export interface Clock {
  /** NaN for a time that is missing, which no plausibility check passes. */
  instant(time: Date | undefined): number;
  offsetAt: OffsetAt;
}

/** A file tells its offset by giving one moment both in UTC and in local time. */
export function clockOf(messages: Messages, timeZone: string, home: OffsetAt): Clock {
  const anchor = messages.activity?.[0] ?? messages.monitoring_info?.[0];
  const [utc, local] = [millisOf(anchor?.timestamp), millisOf(anchor?.local_timestamp)];
  if (utc < FIRST_REAL_TIME && local >= FIRST_REAL_TIME) {
    // The device never had a fix, but its owner set the time of day.
    const shift = fromWallClock(local, timeZone).at - utc;
    return { instant: (time) => millisOf(time) + shift, offsetAt: home };
  }
  const offsetMin = Math.round((local - utc) / QUARTER_HOUR_MS) * 15 + 0;
  return { instant: millisOf, offsetAt: Math.abs(offsetMin) <= 14 * 60 ? () => offsetMin : home };
}

/** The library gives a bare number where a file declares the field with another type. */
function millisOf(time: Date | undefined): number {
  return typeof time === 'object' ? time.getTime() : NaN;
}
