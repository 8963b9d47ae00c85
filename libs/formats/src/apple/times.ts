import { MINUTE } from '@keely/history';
import { type Moment, parseTime } from '../rows/times.js';
import { fromWallClock } from '../rows/zones.js';

const USUAL = /^20\d\d-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01]) ([01]\d|2[0-3]):[0-5]\d:[0-5]\d [+-](0\d|1[0-3])[0-5]\d$/;
const COMPACT = /^(\d{8})(\d\d)(\d\d)(\d\d)/;

const two = (text: string, at: number): number => text.charCodeAt(at) * 10 + text.charCodeAt(at + 1) - 48 * 11;

/**
 * Reads `2021-01-24 09:09:00 +0100`, iOS 8's `20140104084300-0800`, a 12-hour clock or ISO 8601. A time without an
 * offset is on the person's own clock. Null if it is none of these, or no such time exists.
 */
export function readTime(text: string, timeZone: string): Moment | null {
  if (USUAL.test(text)) {
    // Millions of times have just this form, so it is read straight from its digits.
    const [year, month, day] = [2000 + two(text, 2), two(text, 5) - 1, two(text, 8)];
    const wall = Date.UTC(year, month, day, two(text, 11), two(text, 14), two(text, 17));
    if (day > 28 && wall >= Date.UTC(year, month + 1)) return null;
    const minutes = two(text, 21) * 60 + two(text, 23);
    const offsetMin = text[20] === '-' ? 0 - minutes : minutes;
    return { at: wall - offsetMin * MINUTE, offsetMin };
  }
  const written = parseTime(text.trim().replace(COMPACT, '$1 $2:$3:$4'), null);
  if (written === null || written === 'ambiguous') return null;
  const { wall, offsetMin } = written;
  return offsetMin === null ? fromWallClock(wall, timeZone) : { at: wall - offsetMin * MINUTE, offsetMin };
}
