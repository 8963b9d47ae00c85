import { randomUUID } from 'node:crypto';
import type { Tx } from '@keely/database';
import type { JournalRecord } from '@keely/history';
import type { RowChange } from '../feed/changes.service.js';
import { tagKey } from '../tags/tag.entity.js';

/** One row that an import supplies, whether or not it is there already. */
interface Supply {
  id: string;
  kind: JournalRecord['kind'];
  date: string;
  place: number;
  app_id: string | null;
  text: string;
  /** What makes it the same row as another of its date and writer. */
  key: string;
  present: boolean | null;
  isNew: boolean;
}

const storable = (text: string): string => text.replace(/[\0\p{Surrogate}]/gu, '\uFFFD');
const identityOf = (row: Pick<Supply, 'kind' | 'date' | 'app_id' | 'key'>): string =>
  JSON.stringify([row.kind, row.date, row.app_id, row.key]);

/** Pairs each record with the stored row that says the same. Two equal entries on one date pair with two rows. */
function match(records: JournalRecord[], stored: Supply[]): Supply[] {
  const unpaired = new Map<string, Supply[]>();
  const lastPlaces = new Map<string, number>();
  for (const row of stored) lastPlaces.set(row.kind + row.date, row.place);
  // Last first, so that the earliest of many equal rows comes off the end of its list.
  for (const row of stored.toReversed()) {
    const equal = unpaired.get(identityOf(row)) ?? [];
    equal.push(row);
    unpaired.set(identityOf(row), equal);
  }

  const supplies: Supply[] = [];
  const tags = new Map<string, Supply>();
  for (const record of records) {
    const { kind, date } = record;
    const text = storable(kind === 'tag' ? record.name.trim() : record.text);
    const present = kind === 'tag' ? record.present : null;
    const row = {
      kind,
      date,
      app_id: record.clientId ?? null,
      text,
      key: kind === 'tag' ? tagKey(text) : text,
      present,
    };
    const identity = identityOf(row);
    const repeated = tags.get(identity);
    if (repeated) {
      repeated.present ||= present;
      continue;
    }
    const paired = unpaired.get(identity)?.pop();
    const place = paired?.place ?? (lastPlaces.get(kind + date) ?? 0) + 1;
    if (!paired) lastPlaces.set(kind + date, place);
    const supply = { ...row, id: paired?.id ?? randomUUID(), place, isNew: !paired };
    supplies.push(supply);
    if (kind === 'tag') tags.set(identity, supply);
  }
  return supplies;
}

/** Where imports disagree, a tag was present, whatever their order. A tag that was logged by hand is left alone. */
export function settleTags(tx: Tx, personId: string): Promise<RowChange[]> {
  return tx.rows(
    `UPDATE journal.tags t SET present = s.present
     FROM (SELECT record_id, bool_or(present) AS present FROM journal.supplies WHERE person_id = $1 GROUP BY record_id) s
     WHERE t.person_id = $1 AND t.id = s.record_id AND t.imported AND t.present <> s.present
     RETURNING 'journal_tags' AS kind, t.id, t.date, 'updated' AS op`,
    [personId],
  );
}

/** Stores an import's rows. Returns what changed, and how many rows the import supplied. */
export async function handOver(
  tx: Tx,
  personId: string,
  importId: string,
  records: JournalRecord[],
): Promise<{ changes: RowChange[]; supplied: number }> {
  const stored = await tx.rows<Supply>(
    `SELECT id, 'entry' AS kind, date, place, app_id, text AS key FROM journal.entries WHERE person_id = $1
     UNION ALL SELECT id, 'tag', date, place, app_id, name_key FROM journal.tags WHERE person_id = $1 ORDER BY place`,
    [personId],
  );
  const supplies = match(records, stored);
  await tx.run(
    `WITH given AS (
       SELECT * FROM json_to_recordset($3) AS g(id uuid, kind text, date date, place integer, app_id uuid, text text,
         key text, present boolean, "isNew" boolean)),
     entries AS (
       INSERT INTO journal.entries (id, person_id, date, place, app_id, imported, text)
       SELECT id, $1, date, place, app_id, true, text FROM given WHERE "isNew" AND kind = 'entry'),
     tags AS (
       INSERT INTO journal.tags (id, person_id, date, place, app_id, imported, name, name_key, present)
       SELECT id, $1, date, place, app_id, true, text, key, present FROM given WHERE "isNew" AND kind = 'tag')
     INSERT INTO journal.supplies (person_id, import_id, record_id, present) SELECT $1, $2, id, present FROM given`,
    [personId, importId, JSON.stringify(supplies)],
  );
  const added = supplies
    .filter(({ isNew }) => isNew)
    .map(({ kind, id, date }): RowChange => ({
      kind: kind === 'tag' ? 'journal_tags' : 'journal_entries',
      id,
      date,
      op: 'added',
    }));
  return { changes: [...added, ...(await settleTags(tx, personId))], supplied: supplies.length };
}
