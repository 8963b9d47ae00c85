import type { Tx } from '@keely/database';
import { decodeCursor, toPage, type PageQuery } from '@keely/runtime';

interface List {
  columns: string;
  table: string;
  where?: string;
  /** From `$4` on. */
  values?: unknown[];
  timeColumn?: string;
  idType?: 'uuid' | 'bigint';
}

/** One page of a table's rows, by time and then id. */
export async function newestFirst<Row>(
  tx: Tx,
  { columns, table, where = 'true', values = [], timeColumn = 'created_at', idType = 'uuid' }: List,
  { cursor, limit }: PageQuery,
): Promise<{ data: Row[]; next_cursor: string | null }> {
  const [micros, id] = decodeCursor(cursor, 'whole', idType === 'uuid' ? 'uuid' : 'whole');
  const rows = await tx.rows<{ item: Row; micros: string; id: string }>(
    `SELECT (SELECT to_json(item) FROM (SELECT ${columns}) item) AS item,
       (extract(epoch FROM ${timeColumn}) * 1000000)::bigint::text AS micros, t.id::text AS id
     FROM ${table} t
     WHERE (${where}) AND ($1::text IS NULL
       OR (${timeColumn}, t.id) < (timestamptz 'epoch' + ($1 || ' microseconds')::interval, $2::${idType}))
     ORDER BY ${timeColumn} DESC, t.id DESC LIMIT $3`,
    [micros, id, limit + 1, ...values],
  );
  const { data, next } = toPage(rows, limit, (row) => [row.micros, row.id]);
  return { data: data.map(({ item }) => item), next_cursor: next };
}
