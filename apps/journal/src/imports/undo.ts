import type { Tx } from '@keely/database';
import type { RowChange } from '../feed/changes.service.js';
import { settleTags } from './hand-over.js';

/** Takes away the rows that only this import supplied. It is safe to repeat, and to do before the hand-over. */
export async function undo(tx: Tx, personId: string, importId: string): Promise<RowChange[]> {
  await tx.run(
    `INSERT INTO journal.imports (person_id, id, counts) VALUES ($1, $2, '{"added": 0, "updated": 0, "unchanged": 0}')
     ON CONFLICT DO NOTHING`,
    [personId, importId],
  );
  await tx.run('DELETE FROM journal.supplies WHERE person_id = $1 AND import_id = $2', [personId, importId]);

  const changes: RowChange[][] = [];
  for (const table of ['entries', 'tags']) {
    changes.push(
      await tx.rows<RowChange>(
        `DELETE FROM journal.${table} r WHERE person_id = $1 AND imported
           AND NOT EXISTS (SELECT FROM journal.supplies WHERE record_id = r.id)
         RETURNING 'journal_${table}' AS kind, id, date, 'deleted' AS op`,
        [personId],
      ),
    );
  }
  return [...changes.flat(), ...(await settleTags(tx, personId))];
}
