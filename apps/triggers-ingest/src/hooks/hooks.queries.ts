import { prepared, type Tx } from '@keely/database';

/** All that it takes to judge a delivery. It is plain JSON, and its secrets are sealed, so Redis may hold it. */
export interface Hook {
  id: string;
  appId: string;
  agentId: string;
  revision: string;
  enabled: boolean;
  suspended: boolean;
  acceptV1: boolean;
  person: string | null;
  personFrom: string | null;
  secrets: { id: string; sealed: string; expiresAt: number | null }[];
}

/** Suspending the app changes it too, and deleting the app makes it null. */
const REVISION = `t.revision::text || consent.app_suspended(t.app_id)::text`;

const READ = prepared(`
  SELECT t.id, t.app_id AS "appId", t.agent_id AS "agentId", ${REVISION} AS revision, t.enabled,
    consent.app_suspended(t.app_id) AS suspended, t.accept_v1 AS "acceptV1", t.person, t.person_from AS "personFrom",
    (SELECT coalesce(json_agg(json_build_object(
       'id', s.id, 'sealed', s.sealed_secret, 'expiresAt', extract(epoch FROM s.expires_at) * 1000)), '[]')
     FROM triggers.secrets s WHERE s.trigger_id = t.id) AS secrets
  FROM triggers.triggers t
  WHERE t.id = ANY ($1) AND t.kind = 'webhook' AND t.deleted_at IS NULL AND consent.app_exists(t.app_id)`);

// Sorted, so that two replicas lock the same triggers in the same order. The ledger's statements are planned once,
// perhaps while its tables are empty, so they are kept off sequential scans.
const REVISIONS = `
  SELECT t.id, ${REVISION} AS revision, set_config('enable_seqscan', 'off', true)
  FROM triggers.triggers t WHERE t.id = ANY ($1) AND t.deleted_at IS NULL ORDER BY t.id`;
const LOCK = prepared(`${REVISIONS} FOR NO KEY UPDATE`);

// Plain SQL cannot raise an error, but it can divide by zero.
const HOLD_UNCHANGED = prepared(`
  SELECT 1 / (count(*) = cardinality($1::uuid[]))::integer
  FROM (${REVISIONS} FOR KEY SHARE) AS held JOIN unnest($1, $2::text[]) AS cached(id, revision) USING (id, revision)`);
export const HOOK_CHANGED = '22012';

export async function readHooks(tx: Tx, ids: string[]): Promise<Map<string, Hook>> {
  return new Map((await tx.rows<Hook>(READ, [ids])).map((hook) => [hook.id, hook]));
}

/** Returns each trigger's revision, which cannot change before this transaction ends. */
export async function lockHooks(tx: Tx, ids: string[]): Promise<Map<string, string | null>> {
  const rows = await tx.rows<{ id: string; revision: string | null }>(LOCK, [ids]);
  return new Map(rows.map(({ id, revision }) => [id, revision]));
}

/**
 * Fails the transaction with `HOOK_CHANGED` unless each trigger is still as given. Only a trigger's removal waits for
 * this transaction, so one group can be stored while another is being synced to disk.
 */
export function holdUnchangedHooks(tx: Tx, hooks: Hook[]): Promise<unknown> {
  return tx.run(HOLD_UNCHANGED, [hooks.map(({ id }) => id), hooks.map(({ revision }) => revision)]);
}
