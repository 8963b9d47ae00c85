import { prepared, type Tx } from '@keely/database';
import type { Scope } from '@keely/scopes';

export interface PendingEntry {
  ms: number;
  person_id: string;
  app_id: string;
  grant_id: string;
  agent: string | null;
  method: string;
  path: string;
  scopes: Scope[];
  status: number;
}

// An entry may arrive after its person or app was deleted, and must bring nothing of them back.
const WRITE = prepared(`WITH entries AS MATERIALIZED (
    SELECT *, to_timestamp(ms / 1000.0) AS at FROM json_to_recordset($1) AS e(ms bigint, person_id uuid, app_id uuid,
      grant_id uuid, agent text, method text, path text, scopes text[], status smallint)),
  people AS MATERIALIZED (SELECT id FROM consent.people WHERE id IN (SELECT person_id FROM entries) FOR KEY SHARE),
  apps AS MATERIALIZED (
    SELECT id FROM consent.apps WHERE id IN (SELECT app_id FROM entries WHERE agent IS NOT NULL) FOR KEY SHARE),
  used AS (
    UPDATE consent.grants g SET last_used_at = greatest(g.last_used_at, latest.at)
    FROM (SELECT grant_id, max(at) AS at FROM entries GROUP BY grant_id) latest WHERE g.id = latest.grant_id)
  INSERT INTO gateway.access_log (person_id, at, app_id, agent, method, path, scopes, status)
  SELECT person_id, at, app_id, CASE WHEN app_id IN (SELECT id FROM apps) THEN agent END, method, path, scopes, status
  FROM entries WHERE person_id IN (SELECT id FROM people)`);

export function writeEntries(tx: Tx, entries: PendingEntry[]): Promise<number> {
  return tx.run(WRITE, [JSON.stringify(entries)]);
}

export function markKeysUsed(tx: Tx, ids: string[]): Promise<number> {
  return tx.run(
    prepared(`UPDATE consent.credentials SET last_used_at = now()
      WHERE id = ANY ($1) AND coalesce(last_used_at < now() - interval '1 minute', true)`),
    [ids],
  );
}
