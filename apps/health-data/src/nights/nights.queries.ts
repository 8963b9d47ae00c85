import { prepared, type Select, type Tx } from '@keely/database';
import type { DatedPageQuery } from '@keely/runtime';
import { datePage } from '../http/date-page.js';
import type { Normals } from './night.dto.js';

const PAGE = prepared(`SELECT date, body::text FROM health.nights
  WHERE date BETWEEN $1::date AND $2::date AND date < $3::date ORDER BY date DESC LIMIT $4`);
const ONE = prepared('SELECT body::text FROM health.nights WHERE date = $1::date');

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

export function pageOfNights(query: DatedPageQuery): Select<{ date: string; body: string }> {
  return { statement: PAGE, values: datePage(query) };
}

export function nightOn(date: string): Select<{ body: string }> {
  return { statement: ONE, values: [date] };
}

export async function findNormals(tx: Tx, personId: string): Promise<Normals> {
  return (
    (await tx.row<{ body: Normals }>('SELECT body FROM health.normals WHERE person_id = $1', [personId]))?.body ??
    NOT_LEARNT
  );
}
