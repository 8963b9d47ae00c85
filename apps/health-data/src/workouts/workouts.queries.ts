import { prepared, type Select } from '@keely/database';
import { dateRange, decodeCursor, type DatedPageQuery } from '@keely/runtime';

const PAGE = prepared(`SELECT date, start, id, body::text FROM health.workouts
  WHERE date BETWEEN $1::date AND $2::date AND (date, start, id) < ($3::date, $4::bigint, $5::uuid)
  ORDER BY date DESC, start DESC, id DESC LIMIT $6`);
const ONE = prepared('SELECT body::text FROM health.workouts WHERE id = $1');

export function pageOfWorkouts(query: DatedPageQuery): Select<Record<'date' | 'start' | 'id' | 'body', string>> {
  const [date, start, id] = decodeCursor(query.cursor, 'date', 'whole', 'uuid');
  return { statement: PAGE, values: [...dateRange(query), date ?? 'infinity', start, id, query.limit + 1] };
}

export function workoutWith(id: string): Select<{ body: string }> {
  return { statement: ONE, values: [id] };
}
