import { preparedRead, type Read, type Tx } from '@keely/database';
import type { DatedPageQuery } from '@keely/runtime';
import { datePage } from '../http/date-page.js';
import { preparedPage, type JoinedPage } from '../http/stored-json.js';
import type { Normals } from './night.dto.js';

const PAGE = preparedPage(
  `SELECT date AS key, body FROM health.nights
  WHERE date BETWEEN $1::date AND $2::date AND date < $3::date ORDER BY date DESC LIMIT $4`,
);
export const nightOn: (date: string) => Read<{ body: string }> = preparedRead(
  'SELECT body::text FROM health.nights WHERE date = $1::date',
);

const NOT_LEARNT: Normals = {
  date: null,
  hrv_method: null,
  hrv_ms: null,
  resting_hr: null,
  breathing_rate: null,
  skin_temp_c: null,
  skin_temp_delta_c: null,
  asleep_min: null,
};

export function pageOfNights(query: DatedPageQuery): Read<JoinedPage> {
  return PAGE(...datePage(query));
}

export async function findNormals(tx: Tx, personId: string): Promise<Normals> {
  return (
    (await tx.row<{ body: Normals }>('SELECT body FROM health.normals WHERE person_id = $1', [personId]))?.body ??
    NOT_LEARNT
  );
}
