import type { Tx } from '@keely/database';
import { NOT_CONNECTED } from '../runs/run.js';

/**
 * Stops the app's runs for someone who has left, and erases their content and every link to the person. The outline
 * stays, so that an event that comes again starts nothing.
 */
export async function eraseRuns(tx: Tx, column: 'id' | 'person_id', id: string, grantId?: string): Promise<void> {
  const runs = await tx.rows<{ id: string }>(
    `UPDATE runner.runs SET erased = 'disconnected', definition = NULL, subject = NULL, person_id = NULL, grant_id = NULL,
       status = CASE WHEN finished_at IS NULL THEN 'failed' ELSE status END,
       error_code = CASE WHEN finished_at IS NULL THEN $3 ELSE error_code END, finished_at = coalesce(finished_at, now())
     WHERE ${column} = $1 AND ($2::uuid IS NULL OR grant_id = $2) RETURNING id`,
    [id, grantId, NOT_CONNECTED.error],
  );
  await deleteContents(tx, runs);
}

/** Erases the content of runs that have ended. */
export async function expireRuns(tx: Tx, ids: string[]): Promise<void> {
  const runs = await tx.rows<{ id: string }>(
    `UPDATE runner.runs SET erased = 'expired', definition = NULL
     WHERE id = ANY ($1) AND erased IS NULL AND finished_at IS NOT NULL RETURNING id`,
    [ids],
  );
  await deleteContents(tx, runs);
}

// A statement of its own, so that it sees what a worker committed while the update waited for the row.
async function deleteContents(tx: Tx, runs: { id: string }[]): Promise<void> {
  await tx.run('DELETE FROM runner.run_contents WHERE run_id = ANY ($1)', [runs.map(({ id }) => id)]);
}
