import { HOUR, MINUTE } from '@keely/history';

export type DateOrder = 'day_first' | 'month_first';

/** A date and time as written. */
export interface Written {
  /** The digits, read as if they were UTC. */
  wall: number;
  offsetMin: number | null;
  hasTime: boolean;
}

export interface Moment {
  at: number;
  offsetMin: number;
}

/** `01/02/2024`: the day or the month may come first. */
export const TWO_WAY_DATE = /^(\d{1,2})[/-](\d{1,2})[/-](\d{4}|\d{2})(?!\d)/;
const YEAR_FIRST = /^(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})(?!\d)|^(\d{4})(\d{2})(\d{2})(?!\d)/;
const DOTTED = /^(\d{1,2})\. ?(\d{1,2})\. ?(\d{4}|\d{2})(?!\d)/;
const DAY_THEN_NAME = /^(\d{1,2})(?:st|nd|rd|th|\.)?[ -]([a-z]{3,9})\.?,?[ -](\d{4}|\d{2})(?!\d)/i;
const NAME_THEN_DAY = /^([a-z]{3,9})\.? (\d{1,2})(?:st|nd|rd|th)?,? (\d{4})(?!\d)/i;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i;
const CLOCK =
  /^(?:T|,?\s+(?:at )?)(\d{1,2})[:.](\d{2})(?:[:.](\d{2})(?:[.,](\d{1,9}))?)?\s?(?:([ap])\.?m\.?)?\s?(.*)$/i;
const OFFSET = /^(?:UTC|GMT)? ?(?:Z|([+−-])(\d{1,2})(?::?([0-5]\d))?)?$/i;
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const LONGEST_TIME = 64;

/** Reads `UTC-04:00`, `UTCZ`, `Z`, `+0100` and the like, as minutes east of UTC. */
export function parseOffset(text: string): number | null {
  const match = text ? OFFSET.exec(text) : null;
  if (!match) return null;
  const minutes = Number(match[2] ?? 0) * 60 + Number(match[3] ?? 0);
  if (minutes > 14 * 60) return null;
  return match[1] === '+' || minutes === 0 ? minutes : -minutes;
}

/** The order that this cell proves its file to use. */
export function dateOrderOf(cell: string): DateOrder | null {
  const match = TWO_WAY_DATE.exec(cell);
  if (!match) return null;
  return Number(match[1]) > 12 ? 'day_first' : Number(match[2]) > 12 ? 'month_first' : null;
}

/** Hand-parsed because a Takeout holds tens of millions of times, and a spreadsheet may respell them in many ways. */
export function parseTime(written: string, order: DateOrder | null): Written | 'ambiguous' | null {
  if (written.length > LONGEST_TIME) return null;
  const text = written.replace(WEEKDAY, '');
  const date = parseDate(text, order);
  if (date === null || date === 'ambiguous') return date;
  const [length, shortYear, month, day] = date;
  const year = shortYear < 100 ? 2000 + shortYear : shortYear;
  const midnight = Date.UTC(year, month - 1, day);
  if (month < 1 || month > 12 || day < 1 || midnight >= Date.UTC(year, month, 1)) return null;
  if (length === text.length) return { wall: midnight, offsetMin: null, hasTime: false };

  const clock = CLOCK.exec(text.slice(length));
  if (!clock) return null;
  const [, hours, minutes, seconds = 0, fraction = 0, half, zone = ''] = clock;
  const offsetMin = parseOffset(zone);
  if (Number(hours) > (half ? 12 : 23) || Number(minutes) > 59 || Number(seconds) > 59) return null;
  if (zone && offsetMin === null) return null;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hours);
  const time = hour * HOUR + Number(minutes) * MINUTE + Math.round(Number(`${seconds}.${fraction}`) * 1000);
  return { wall: midnight + time, offsetMin, hasTime: true };
}

type DateParts = [length: number, year: number, month: number, day: number];

function parseDate(text: string, order: DateOrder | null): DateParts | 'ambiguous' | null {
  let m = TWO_WAY_DATE.exec(text);
  if (m) {
    if (!order && Number(m[1]) !== Number(m[2])) return 'ambiguous';
    const [month, day] = order === 'day_first' ? [m[2], m[1]] : [m[1], m[2]];
    return [m[0].length, Number(m[3]), Number(month), Number(day)];
  }
  if ((m = YEAR_FIRST.exec(text)))
    return [m[0].length, Number(m[1] ?? m[4]), Number(m[2] ?? m[5]), Number(m[3] ?? m[6])];
  if ((m = DOTTED.exec(text))) return [m[0].length, Number(m[3]), Number(m[2]), Number(m[1])];
  if ((m = DAY_THEN_NAME.exec(text))) return [m[0].length, Number(m[3]), monthNamed(m[2]), Number(m[1])];
  if ((m = NAME_THEN_DAY.exec(text))) return [m[0].length, Number(m[3]), monthNamed(m[1]), Number(m[2])];
  return null;
}

function monthNamed(name = ''): number {
  return MONTHS.indexOf(name.slice(0, 3).toLowerCase()) + 1;
}

export function dateOf(wall: number): string {
  return new Date(wall).toISOString().slice(0, 10);
}

export function localDate({ at, offsetMin }: Moment): string {
  return dateOf(at + offsetMin * MINUTE);
}
