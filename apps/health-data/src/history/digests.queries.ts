import type { Tx } from '@keely/database';

export interface CachedDigest {
  date: string;
  key: string;
  body: string | null;
}

export function findDigests(tx: Tx, personId: string, dates: string[]): Promise<CachedDigest[]> {
  return tx.rows('SELECT date, key, body FROM health.digests WHERE person_id = $1 AND date = ANY ($2::date[])', [
    personId,
    dates,
  ]);
}

export async function storeDigests(tx: Tx, personId: string, digests: CachedDigest[]): Promise<void> {
  await tx.run(
    `INSERT INTO health.digests (person_id, date, key, body)
     SELECT $1, date, key, body FROM json_to_recordset($2) AS given(date date, key text, body text)
     ON CONFLICT (person_id, date) DO UPDATE SET key = excluded.key, body = excluded.body`,
    [personId, JSON.stringify(digests)],
  );
}

export async function deleteOtherDigests(tx: Tx, personId: string, kept: string[]): Promise<void> {
  await tx.run('DELETE FROM health.digests WHERE person_id = $1 AND date NOT IN (SELECT unnest($2::date[]))', [
    personId,
    kept,
  ]);
}
