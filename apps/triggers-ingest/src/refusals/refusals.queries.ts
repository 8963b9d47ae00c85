import type { Tx } from '@keely/database';
import { decodeCursor, toPage } from '@keely/runtime';
import type { DeliveryQuery } from '../ledger/firing.dto.js';
import { instant } from '../ledger/firings.queries.js';
import type { Refusal, RefusalPage } from './refusal.dto.js';

const KEPT = 100;

export type NewRefusal = Refusal & { triggerId: string };

/** Keeps each trigger's latest hundred. */
export async function addRefusals(tx: Tx, refusals: NewRefusal[]): Promise<void> {
  await tx.run(
    `INSERT INTO triggers.refusals (id, trigger_id, app_id, received_at, delivery_id, status, error, message)
     SELECT r.id, t.id, t.app_id, r."receivedAt", r."deliveryId", r.status, r.error, r.message
     FROM json_to_recordset($1) AS r(id uuid, "triggerId" uuid, "receivedAt" timestamptz, "deliveryId" text,
       status smallint, error text, message text)
     JOIN triggers.triggers t ON t.id = r."triggerId" AND t.deleted_at IS NULL`,
    [JSON.stringify(refusals)],
  );
  await tx.run(
    `DELETE FROM triggers.refusals WHERE id IN (SELECT old.id FROM unnest($1::uuid[]) t(id),
       LATERAL (SELECT id FROM triggers.refusals WHERE trigger_id = t.id ORDER BY id DESC OFFSET ${KEPT}) old)`,
    [[...new Set(refusals.map(({ triggerId }) => triggerId))]],
  );
}

export async function listRefusals(tx: Tx, triggerId: string, query: DeliveryQuery): Promise<RefusalPage> {
  const [before] = decodeCursor(query.cursor, 'uuid');
  const rows = await tx.rows<Refusal>(
    `SELECT id, ${instant('received_at')} AS "receivedAt", delivery_id AS "deliveryId", status, error, message
     FROM triggers.refusals
     WHERE trigger_id = $1 AND ($2::uuid IS NULL OR id < $2) AND ($3::text IS NULL OR delivery_id = $3)
     ORDER BY id DESC LIMIT $4`,
    [triggerId, before, query.deliveryId, query.limit + 1],
  );
  const { data, next } = toPage(rows, query.limit, ({ id }) => [id]);
  return { data, nextCursor: next };
}
