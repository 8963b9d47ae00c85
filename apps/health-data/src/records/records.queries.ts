import type { Tx } from '@keely/database';
import type { RecordDay } from './record-days.js';
import type { StoredRecord } from './record.codec.js';

/** The records that count: those of live sync and finished imports, and those of the import that is being added. */
export interface View {
  personId: string;
  adding?: string;
}

export const FIRST_DATE = '1000-01-01';
const LAST_DATE = '9000-01-01';

const IN_VIEW = `person_id = $1 AND (slot IS NOT NULL OR NOT imports <@ ARRAY(
  SELECT id FROM health.imports WHERE person_id = $1 AND (status <> 'done' OR undone) AND id IS DISTINCT FROM $2))`;
const GIVEN = 'json_to_recordset($2) AS given(date date, hash text, kind text, size integer, body text, slot text)';
const WITHDRAWN_AT_ONCE = 300;

export function recordDays(
  tx: Tx,
  { personId, adding }: View,
  from = FIRST_DATE,
  to = LAST_DATE,
): Promise<RecordDay[]> {
  return tx.rows(
    `SELECT date, md5(string_agg(hash, '' ORDER BY hash)) AS fingerprint, count(*)::integer, sum(size)::float8 AS size,
       max(size) AS largest
     FROM health.records WHERE ${IN_VIEW} AND date BETWEEN $3::date AND $4::date GROUP BY date ORDER BY date`,
    [personId, adding, from, to],
  );
}

export async function hasRecords(tx: Tx, { personId, adding }: View): Promise<boolean> {
  return (await tx.run(`SELECT FROM health.records WHERE ${IN_VIEW} LIMIT 1`, [personId, adding])) > 0;
}

export function recordsOn(
  tx: Tx,
  { personId, adding }: View,
  dates: string[],
): Promise<{ date: string; body: string }[]> {
  return tx.rows(
    `SELECT date, encode(body, 'base64') AS body FROM health.records WHERE ${IN_VIEW} AND date = ANY ($3::date[]) ORDER BY date, hash`,
    [personId, adding, dates],
  );
}

export function profileRecords(tx: Tx, { personId, adding }: View): Promise<{ body: string }[]> {
  return tx.rows(`SELECT encode(body, 'base64') AS body FROM health.records WHERE ${IN_VIEW} AND kind = 'profile'`, [
    personId,
    adding,
  ]);
}

/** `records` is a JSON list of `StoredRecord`s, no two alike. They count once their import is done. */
export async function stageRecords(tx: Tx, personId: string, importId: string, records: string): Promise<void> {
  await tx.run(
    `INSERT INTO health.records AS r (person_id, date, hash, kind, imports, size, body)
     SELECT $1, date, hash, kind, ARRAY[$3::uuid], size, decode(body, 'base64') FROM ${GIVEN}
     ON CONFLICT (person_id, date, hash) DO UPDATE SET imports = r.imports || $3::uuid WHERE $3::uuid <> ALL (r.imports)`,
    [personId, records, importId],
  );
}

/** Takes an import's name off some of its records, and deletes those that nothing else supplied. Returns the date to go on from. */
export async function withdrawSome(tx: Tx, personId: string, importId: string, from: string): Promise<string | null> {
  const { reached } = (await tx.row<{ reached: string | null }>(
    `WITH own AS MATERIALIZED (
       SELECT date, hash, slot IS NULL AND cardinality(imports) = 1 AS alone FROM health.records
       WHERE person_id = $1 AND date >= $3::date AND $2::uuid = ANY (imports) ORDER BY date LIMIT ${WITHDRAWN_AT_ONCE}),
     dates AS (SELECT max(date) AS reached FROM own),
     deleted AS (
       DELETE FROM health.records WHERE person_id = $1 AND date BETWEEN $3::date AND (SELECT reached FROM dates)
         AND (date, hash) IN (SELECT date, hash FROM own WHERE alone)),
     kept AS (
       UPDATE health.records SET imports = array_remove(imports, $2::uuid)
       WHERE person_id = $1 AND date BETWEEN $3::date AND (SELECT reached FROM dates)
         AND (date, hash) IN (SELECT date, hash FROM own WHERE NOT alone))
     SELECT reached FROM dates`,
    [personId, importId, from],
  ))!;
  return reached;
}

export type LiveRecord = StoredRecord & { slot: string };

export function liveRecordsIn(
  tx: Tx,
  personId: string,
  slots: Pick<LiveRecord, 'date' | 'slot'>[],
): Promise<LiveRecord[]> {
  return tx.rows(
    `SELECT date, hash, kind, size, slot, encode(body, 'base64') AS body FROM health.records
     WHERE person_id = $1 AND date = ANY ($2::date[]) AND (date, slot) IN (SELECT * FROM unnest($2::date[], $3::text[]))`,
    [personId, slots.map(({ date }) => date), slots.map(({ slot }) => slot)],
  );
}

/** Puts each record in its slot. What was there is deleted, unless an import supplied it too. */
export async function replaceLiveRecords(tx: Tx, personId: string, records: LiveRecord[]): Promise<void> {
  const slots = [personId, records.map(({ date }) => date), records.map(({ slot }) => slot)];
  const inSlots =
    'person_id = $1 AND date = ANY ($2::date[]) AND (date, slot) IN (SELECT * FROM unnest($2::date[], $3::text[]))';
  await tx.run(`DELETE FROM health.records WHERE ${inSlots} AND cardinality(imports) = 0`, slots);
  await tx.run(`UPDATE health.records SET slot = NULL WHERE ${inSlots}`, slots);
  await tx.run(
    `INSERT INTO health.records (person_id, date, hash, kind, imports, slot, size, body)
     SELECT $1, date, hash, kind, '{}', slot, size, decode(body, 'base64') FROM ${GIVEN}
     ON CONFLICT (person_id, date, hash) DO UPDATE SET slot = excluded.slot`,
    [personId, JSON.stringify(records)],
  );
}
