import type { Tx } from '@keely/database';

/** Ends an app's triggers, or one agent's, and returns their ids. Their rows are then removed in batches. */
export async function endTriggers(tx: Tx, appId: string, agentId: string | null): Promise<string[]> {
  const rows = await tx.rows<{ id: string }>(
    `WITH ended AS (
       UPDATE triggers.triggers SET deleted_at = now() WHERE id IN (
         SELECT id FROM triggers.triggers WHERE app_id = $1 AND ($2::uuid IS NULL OR agent_id = $2)
         ORDER BY id FOR NO KEY UPDATE)
       RETURNING id
     ), secrets AS (DELETE FROM triggers.secrets WHERE trigger_id IN (SELECT id FROM ended))
     SELECT id FROM ended`,
    [appId, agentId],
  );
  return rows.map(({ id }) => id);
}

export async function rememberDeletedAgent(tx: Tx, appId: string, agentId: string): Promise<void> {
  await tx.run(
    `INSERT INTO triggers.deleted_agents (agent_id, app_id) SELECT $1, $2 WHERE consent.app_exists($2)
     ON CONFLICT DO NOTHING`,
    [agentId, appId],
  );
}

export async function forgetDeletedAgents(tx: Tx, appId: string): Promise<void> {
  await tx.run('DELETE FROM triggers.deleted_agents WHERE app_id = $1', [appId]);
}

/**
 * Of one grant, or of all a person's. A delivery keeps its id, so that sending it again still starts nothing. An event's
 * or a schedule's firing goes whole, since its very time tells of the person.
 */
export async function erasePerson(tx: Tx, personId: string, grantId: string | null): Promise<void> {
  const theirs = 'person_id = $1 AND ($2::uuid IS NULL OR grant_id = $2)';
  await tx.run(
    `WITH marks AS (DELETE FROM triggers.schedule_marks WHERE ${theirs}),
       unsigned AS (DELETE FROM triggers.firings WHERE ${theirs} AND scheme IS NULL)
     UPDATE triggers.firings SET payload = NULL, content_type = NULL, person_id = NULL, grant_id = NULL
     WHERE ${theirs} AND scheme IS NOT NULL`,
    [personId, grantId],
  );
}
