import { dateRange, decodeCursor, type DatedPageQuery } from '@keely/runtime';

/** The parameters of a list with one row a date: the first and last date, the cursor's date, and how many rows to read. */
export function datePage(query: DatedPageQuery): [from: string, to: string, before: string, rows: number] {
  const [before] = decodeCursor(query.cursor, 'date');
  return [...dateRange(query), before ?? 'infinity', query.limit + 1];
}
