import { z } from 'zod';

export const date = z
  .string()
  .regex(/^[0-9]{4}-[0-9]{2}-[0-9]{2}$/, { error: 'must be a date such as 2026-05-04', abort: true })
  .refine((text) => z.iso.date().safeParse(text).success, 'is not on the calendar');

export const dateOrToday = date.optional().describe('YYYY-MM-DD. Leave it out for today.');

export const datedList = z.strictObject({
  from: date.optional().describe('The first date, YYYY-MM-DD.'),
  to: date.optional().describe('The last date, YYYY-MM-DD.'),
  limit: z.int().min(1).max(400).optional().describe('The most rows: 30 if left out.'),
  cursor: z.string().max(1000).optional().describe('next_cursor of the page before.'),
});

export const noInput = z.strictObject({});

/** Null means not measured. */
export const measure = z.number().nullable();

/** A record that is passed on as the API gave it. */
export const apiRecord = z.record(z.string(), z.unknown());

export const units = z.record(z.string(), z.string());

export const notAllowed = z.array(z.string()).describe('Parts that the person has not allowed. They are left out.');

export function pageOf<Row extends z.ZodType>(
  row: Row,
): z.ZodObject<{ data: z.ZodArray<Row>; next_cursor: z.ZodNullable<z.ZodString> }> {
  return z.object({ data: z.array(row), next_cursor: z.string().nullable() });
}

/** The local time of day in an RFC 3339 instant. */
export function clockTime(instant: string | null): string | null {
  return instant?.slice(11, 16) ?? null;
}

/** For the fields whose names do not end in their unit. */
export const NIGHT_UNITS = {
  recovery: 'score, 0 to 100',
  drivers: 'Recovery points',
  resting_hr: 'beats/min',
  breathing_rate: 'breaths/min',
};
export const DAY_UNITS = { load: 'Load points', stress: 'level, 0 to 100', zone_min: 'minutes in zones 1 to 5' };
export const WORKOUT_UNITS = { load: 'Load points', avg_hr: 'beats/min', max_hr: 'beats/min' };
