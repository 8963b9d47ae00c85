import { prepared, type Tx } from '@keely/database';
import { dateRange, decodeCursor, type DatedPageQuery } from '@keely/runtime';

const PAGE = prepared(`SELECT date, start, id, body::text FROM health.workouts
  WHERE person_id = $1 AND date BETWEEN $2::date AND $3::date AND (date, start, id) < ($4::date, $5::bigint, $6::uuid)
  ORDER BY date DESC, start DESC, id DESC LIMIT $7`);
const ONE = prepared('SELECT body::text FROM health.workouts WHERE person_id = $1 AND id = $2');

export function listWorkouts(
  tx: Tx,
  personId: string,
  query: DatedPageQuery,
): Promise<Record<'date' | 'start' | 'id' | 'body', string>[]> {
  const [date, start, id] = decodeCursor(query.cursor, 'date', 'whole', 'uuid');
  return tx.rows(PAGE, [personId, ...dateRange(query), date ?? 'infinity', start, id, query.limit + 1]);
}

export async function findWorkout(tx: Tx, personId: string, id: string): Promise<string | undefined> {
  return (await tx.row<{ body: string }>(ONE, [personId, id]))?.body;
}
