import { MIGRATION_LOCK } from '@keely/database';
import { StartError } from '@keely/runtime';
import { SCHEMA_OF, SERVICES } from '@keely/scopes';
import type pg from 'pg';
import { storedKeyIds } from '../operations/reseal.js';
import { readTables, SCHEMAS, type Table } from '../operations/tables.js';
import { BATCH_BYTES, SESSION, type Batch, type Header } from './backup-file.js';

const MOST_ROWS_AT_ONCE = 2000;

export interface Snapshot {
  header: Header;
  batches: AsyncIterable<Batch>;
}

/** As many rows as fit in a batch even if each is as large as the table's largest. Sizing reads no large value. */
async function rowsAtOnce(client: pg.ClientBase, { name, columns }: Table): Promise<number> {
  const sizes = columns.map(
    ({ name, type }) => `coalesce(${['text', 'bytea'].includes(type) ? 'octet_length' : 'pg_column_size'}(${name}), 0)`,
  );
  const { rows } = await client.query<{ bytes: number | null }>(
    `SELECT max(${sizes.join(' + ')}) AS bytes FROM ${name}`,
  );
  return Math.min(MOST_ROWS_AT_ONCE, Math.ceil(BATCH_BYTES / (rows[0]!.bytes || 1)));
}

async function* readRows(client: pg.ClientBase, tables: Table[]): AsyncGenerator<Batch> {
  for (const table of tables) {
    const columns = table.columns.map(({ name }) => name);
    const count = await rowsAtOnce(client, table);
    await client.query(`DECLARE backup NO SCROLL CURSOR FOR
      SELECT to_json(ARRAY[${columns.map((name) => `${name}::text`).join()}])::text AS line FROM ${table.name}`);
    for (;;) {
      const { rows } = await client.query<{ line: string }>(`FETCH ${count} FROM backup`);
      if (rows.length === 0) break;
      yield { table: table.name, columns, rows: rows.map(({ line }) => line) };
    }
    await client.query('CLOSE backup');
  }
}

/** The whole database at one moment. It stays open, and holds off only migrations, until the client's session ends. */
export async function openSnapshot(client: pg.ClientBase): Promise<Snapshot> {
  await client.query(`SELECT pg_advisory_lock_shared(${MIGRATION_LOCK})`);
  await client.query(`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; ${SESSION}`);
  const takenAt = new Date().toISOString();
  const tables = await readTables(client);
  if (tables.length === 0) throw new StartError('This database holds no Keely, so there is nothing to back up.');

  const migrations = {} as Header['migrations'];
  for (const service of SERVICES) {
    const { rows } = await client.query<{ name: string }>(
      `SELECT name FROM ${SCHEMA_OF[service]}.migrations ORDER BY id`,
    );
    migrations[service] = rows.map(({ name }) => name);
  }
  const { rows: sequences } = await client.query<[string, string]>({
    text: `SELECT format('%I.%I', schemaname, sequencename), last_value::text FROM pg_sequences
           WHERE schemaname = ANY ($1) AND last_value IS NOT NULL AND sequencename <> 'migrations_id_seq'`,
    values: [SCHEMAS],
    rowMode: 'array',
  });
  return {
    header: { takenAt, migrations, keyIds: await storedKeyIds(client), sequences: Object.fromEntries(sequences) },
    batches: readRows(client, tables),
  };
}
