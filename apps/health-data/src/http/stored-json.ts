import { toPage } from '@keely/runtime';
import { Header } from '@nestjs/common';

/** For a handler that answers with `stored` or `storedPage`. */
export const SendsStoredJson = (): MethodDecorator => Header('content-type', 'application/json; charset=utf-8');

/** JSON from the database stands in for the value that it spells: it is sent without being parsed. */
export function stored<T>(json: string): T {
  return json as T;
}

/** Takes up to `limit + 1` rows. */
export function storedPage<T, Row extends { body: string }>(
  rows: Row[],
  limit: number,
  keyOf: (row: Row) => string[],
): T {
  const { data, next } = toPage(rows, limit, keyOf);
  return stored(`{"data":[${data.map(({ body }) => body).join()}],"next_cursor":${JSON.stringify(next)}}`);
}
