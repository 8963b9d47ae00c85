import { prepared, type Tx } from '@keely/database';
import { decodeCursor, toPage } from '@keely/runtime';
import type { Scope } from '@keely/scopes';
import { readContents } from './contents.js';
import type { Run, RunPage, RunsQuery } from './run.dto.js';
import { OUTLINE_COLUMNS, type RunOutline } from './run.js';
import { showRun } from './show-run.js';

const PAGE_BYTES = 8 * 1024 * 1024;
const COLUMNS = `${OUTLINE_COLUMNS}, consent.withdrawn(r.grant_id, r.scopes) AS withdrawn,
  consent.grant_ended(r.grant_id) AS disconnected`;

type Row = RunOutline & { withdrawn: Scope[]; disconnected: boolean };

/** A run reads as erased from the moment that its person disconnects, though the event that erases it comes later. */
const outlineOf = (row: Row): RunOutline =>
  row.disconnected ? { ...row, subject: null, erased: 'disconnected' } : row;

async function show(tx: Tx, rows: Row[]): Promise<Run[]> {
  const contents = await readContents(
    tx,
    rows.map(({ id }) => id),
  );
  return rows.map((row) => showRun(outlineOf(row), contents.get(row.id)!, row.withdrawn));
}

export async function findRun(tx: Tx, id: string): Promise<Run | undefined> {
  const row = await tx.row<Row>(prepared(`SELECT ${COLUMNS} FROM runner.runs r WHERE id = $1`), [id]);
  return row && (await show(tx, [row]))[0];
}

/** A page of large runs ends early. */
export async function listRuns(
  tx: Tx,
  agentId: string,
  { limit, cursor, status, person }: RunsQuery,
): Promise<RunPage> {
  const [before] = decodeCursor(cursor, 'uuid');
  const rows = await tx.rows<Row & { bytes: number }>(
    `SELECT ${COLUMNS}, (SELECT coalesce(sum(length(bytes)), 0)::int FROM runner.run_contents WHERE run_id = r.id) AS bytes
     FROM runner.runs r WHERE agent_id = $1
       AND ($2::uuid IS NULL OR position < (SELECT position FROM runner.runs WHERE id = $2))
       AND ($3::text IS NULL OR status = $3) AND ($4::uuid IS NULL OR subject = $4)
     ORDER BY position DESC LIMIT $5`,
    [agentId, before, status, person, limit + 1],
  );
  let total = 0;
  const fitting = rows.filter(({ bytes }) => (total += bytes) <= PAGE_BYTES).length;
  const { data, next } = toPage(rows, Math.min(limit, Math.max(fitting, 1)), ({ id }) => [id]);
  return { data: await show(tx, data), nextCursor: next };
}

export async function withdrawnOf(tx: Tx, { grantId, scopes }: RunOutline): Promise<Scope[]> {
  return (await tx.row<{ scopes: Scope[] }>('SELECT consent.withdrawn($1, $2) AS scopes', [grantId, scopes]))!.scopes;
}
