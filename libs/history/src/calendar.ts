import { DateTime } from 'luxon';

export const MINUTE = 60_000;
export const DAY = 1440 * MINUTE;

export function utcMidnight(date: string): number {
  return Date.parse(`${date}T00:00:00Z`);
}

export function localDate(instant: number, offsetMin: number): string {
  return new Date(instant + offsetMin * MINUTE).toISOString().slice(0, 10);
}

export function addDays(date: string, days: number): string {
  return localDate(utcMidnight(date) + days * DAY, 0);
}

/** RFC 3339 to the second. UTC is written `+00:00`, like any other offset. */
export function formatInstant(instant: number, offsetMin: number): string {
  return DateTime.fromMillis(instant, { zone: 'utc', locale: 'en-US' })
    .toUTC(Math.round(offsetMin))
    .toFormat("yyyy-MM-dd'T'HH:mm:ssZZ");
}
