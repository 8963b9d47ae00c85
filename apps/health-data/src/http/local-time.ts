import { DateTime } from 'luxon';

/** RFC 3339 to the second, with the zone's offset. */
export function localTime(instant: Date, zone: string): string {
  return DateTime.fromMillis(instant.getTime(), { zone, locale: 'en-US' }).toFormat("yyyy-MM-dd'T'HH:mm:ssZZ");
}
