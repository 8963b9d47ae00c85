import { fromWallClock, type OffsetAt } from '../rows/zones.js';
import type { Messages } from './decode.js';

export const FIT_EPOCH = Date.UTC(1989, 11, 31);
/** FIT times before this count from power-on. */
const FIRST_REAL_TIME = FIT_EPOCH + 0x10000000 * 1000;
const QUARTER_HOUR_MS = 15 * 60_000;
/** A file covers a day at most. The bound keeps a made-up one from slowing every lookup. */
const MAX_ZONES = 50;

export interface Clock {
  /** NaN for a time that is missing, which no plausibility check passes. */
  instant(time: Date | undefined): number;
  offsetAt: OffsetAt;
}

/** A file tells its offset by giving one moment both in UTC and in local time, and again when its zone changes. */
export function clockOf(messages: Messages, timeZone: string, home: OffsetAt): Clock {
  const anchors = (messages.activity?.slice(0, 1) ?? messages.monitoring_info ?? []).map((anchor) => ({
    utc: millisOf(anchor.timestamp),
    local: millisOf(anchor.local_timestamp),
  }));
  const { utc = NaN, local = NaN } = anchors[0] ?? {};
  if (utc < FIRST_REAL_TIME && local >= FIRST_REAL_TIME) {
    // The device never had a fix, but its owner set the time of day.
    const shift = fromWallClock(local, timeZone).at - utc;
    return { instant: (time) => millisOf(time) + shift, offsetAt: home };
  }
  const zones = anchors
    .map(({ utc, local }) => ({ from: utc, offsetMin: Math.round((local - utc) / QUARTER_HOUR_MS) * 15 + 0 }))
    .filter(({ offsetMin }) => Math.abs(offsetMin) <= 14 * 60)
    .filter(({ offsetMin }, index, all) => offsetMin !== all[index - 1]?.offsetMin)
    .slice(0, MAX_ZONES);
  const offsetAt: OffsetAt = (instant) =>
    (zones.findLast(({ from }) => from <= instant) ?? zones[0])?.offsetMin ?? home(instant);
  return { instant: millisOf, offsetAt };
}

/** The library gives a bare number where a file declares the field with another type. */
function millisOf(time: Date | undefined): number {
  return typeof time === 'object' ? time.getTime() : NaN;
}
