import { preparedRead, type Read } from '@keely/database';
import { toPage } from '@keely/runtime';
import { Header } from '@nestjs/common';

/** For a handler that answers with `stored` or `storedPage`. */
export const SendsStoredJson = (): MethodDecorator => Header('content-type', 'application/json; charset=utf-8');

/** JSON from the database stands in for the value that it spells: it is sent without being parsed. */
export function stored<T>(json: string): T {
  return json as T;
}

export function storedPage<T>(bodies: string, next: string | null): T {
  return stored(`{"data":[${bodies}],"next_cursor":${JSON.stringify(next)}}`);
}

/** Up to `limit + 1` records, a line each. */
export type JoinedPage = Record<'bodies' | 'keys', string>;

/** A page as one row, which costs far less to receive than a row for each record. `query` gives `body` and `key`. */
export function preparedPage(query: string): (...values: unknown[]) => Read<JoinedPage> {
  return preparedRead(`SELECT string_agg(body::text, E',\\n') AS bodies, string_agg(key::text, E'\\n') AS keys
    FROM (${query}) page HAVING count(*) > 0`);
}

/** A body holds no line break, since JSON escapes those within text. */
export function joinedPage<T>(page: JoinedPage | undefined, limit: number): T {
  if (!page) return storedPage('', null);
  const { next } = toPage(page.keys.split('\n'), limit, (key) => [key]);
  return storedPage(next ? page.bodies.slice(0, page.bodies.lastIndexOf(',\n')) : page.bodies, next);
}
