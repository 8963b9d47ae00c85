import type { Firing } from '@keely/contracts';
import type { Tx } from '@keely/database';
import { decodeCursor, toPage } from '@keely/runtime';
import type { DeliveryQuery, LedgerPage, LedgerRow } from './firing.dto.js';

/** A `timestamptz` column as JavaScript spells an instant. */
export const instant = (column: string): string =>
  `to_char(${column} AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`;

export async function listFirings(tx: Tx, triggerId: string, query: DeliveryQuery): Promise<LedgerPage> {
  const [before] = decodeCursor(query.cursor, 'uuid');
  const rows = await tx.rows<LedgerRow>(
    `SELECT delivery_id AS "deliveryId", run_id AS "runId", ${instant('received_at')} AS "receivedAt", scheme, duplicates
     FROM triggers.firings
     WHERE ${query.deliveryId ? 'trigger_id::text || delivery_id' : 'trigger_id'} = $1 AND ($2::uuid IS NULL OR run_id < $2)
     ORDER BY run_id DESC LIMIT $3`,
    [triggerId + (query.deliveryId ?? ''), before, query.limit + 1],
  );
  const { data, next } = toPage(rows, query.limit, ({ runId }) => [runId]);
  return { data, nextCursor: next };
}

const FOR_RUNS = `
  SELECT f.run_id AS "runId", t.id AS "triggerId", t.agent_id AS "agentId", t.app_id AS "appId", t.kind,
    f.delivery_id AS "deliveryId", f.person, CASE WHEN f.person IS NULL THEN t.person_from END AS "personFrom",
    f.grant_id AS "grantId", coalesce(f.scopes, '{}') AS scopes, f.content_type AS "contentType",
    translate(encode(f.payload, 'base64'), E'\\n', '') AS "payloadBase64",
    ${instant('f.received_at')} AS "receivedAt"
  FROM triggers.firings f JOIN triggers.triggers t ON t.id = f.trigger_id
  WHERE f.run_id = ANY ($1) ORDER BY f.run_id`;

/** Those of deleted triggers too: a run that got its 202 must still start. */
export function firingsOfRuns(tx: Tx, runIds: string[]): Promise<Firing[]> {
  return tx.rows(FOR_RUNS, [runIds]);
}
