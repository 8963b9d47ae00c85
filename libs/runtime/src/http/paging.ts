import { invalidRequest } from '@keely/contracts';
import { isUUID } from 'class-validator';
import type { DatedPageQuery } from './paging.dto.js';
import { isDate } from './validation.js';

const PARTS = {
  date: isDate,
  uuid: (text: string) => isUUID(text, 'loose'),
  /** A bigint, or an instant in microseconds since 1970. */
  whole: (text: string) => /^\d{1,17}$/.test(text),
};

export function encodeCursor(parts: (string | number)[]): string {
  return Buffer.from(parts.join(' ')).toString('base64url');
}

/** The sort key of the last row seen, checked against `shape`. All null on the first page. */
export function decodeCursor(cursor: string | undefined, ...shape: (keyof typeof PARTS)[]): (string | null)[] {
  if (!cursor) return shape.map(() => null);
  const parts = Buffer.from(cursor, 'base64url').toString().split(' ');
  if (parts.length !== shape.length || !shape.every((kind, index) => PARTS[kind](parts[index]!))) {
    throw invalidRequest('cursor is not one that this list gave. Pass it back as it came, or leave it out.');
  }
  return parts;
}

/** Takes up to `limit + 1` rows: the extra one only says that another page follows. */
export function toPage<Row>(
  rows: Row[],
  limit: number,
  keyOf: (row: Row) => (string | number)[],
): { data: Row[]; next: string | null } {
  const data = rows.slice(0, limit);
  return { data, next: rows.length > limit ? encodeCursor(keyOf(data.at(-1)!)) : null };
}

/** Both ends, ready to be compared with a date column. */
export function dateRange({ from = '0001-01-01', to = '9999-12-31' }: DatedPageQuery): [from: string, to: string] {
  if (from > to) throw invalidRequest(`from (${from}) is after to (${to}). Swap them.`);
  return [from, to];
}
