import { preparedRead, type Read } from '@keely/database';
import { dateRange, decodeCursor, type DatedPageQuery } from '@keely/runtime';
import { preparedPage, type JoinedPage } from '../http/stored-json.js';

const PAGE = preparedPage(
  `SELECT concat_ws(' ', date, start, id) AS key, body FROM health.workouts
  WHERE date BETWEEN $1::date AND $2::date AND (date, start, id) < ($3::date, $4::bigint, $5::uuid)
  ORDER BY date DESC, start DESC, id DESC LIMIT $6`,
);

export function pageOfWorkouts(query: DatedPageQuery): Read<JoinedPage> {
  const [date, start, id] = decodeCursor(query.cursor, 'date', 'whole', 'uuid');
  return PAGE(...dateRange(query), date ?? 'infinity', start, id, query.limit + 1);
}

export const workoutWith: (id: string) => Read<{ body: string }> = preparedRead(
  'SELECT body::text FROM health.workouts WHERE id = $1',
);
