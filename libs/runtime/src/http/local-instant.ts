import { DateTime } from 'luxon';

/** RFC 3339, with the offset that the person's zone had then. */
export function localInstant<T extends string | null>(instant: T, zone: string | null): T {
  return (instant && DateTime.fromISO(instant, { zone: zone ?? 'utc' }).toISO()) as T;
}
