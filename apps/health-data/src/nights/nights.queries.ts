import { prepared, type Tx } from '@keely/database';
import type { DatedPageQuery } from '@keely/runtime';
import { datePage } from '../http/date-page.js';
import type { Normals } from './night.dto.js';

const PAGE = prepared(`SELECT date, body::text FROM health.nights
  WHERE person_id = $1 AND date BETWEEN $2::date AND $3::date AND date < $4::date ORDER BY date DESC LIMIT $5`);
const ONE = prepared('SELECT body::text FROM health.nights WHERE person_id = $1 AND date = $2::date');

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

export function listNights(tx: Tx, personId: string, query: DatedPageQuery): Promise<{ date: string; body: string }[]> {
  return tx.rows(PAGE, [personId, ...datePage(query)]);
}

export async function findNight(tx: Tx, personId: string, date: string): Promise<string | undefined> {
  return (await tx.row<{ body: string }>(ONE, [personId, date]))?.body;
}

export async function findNormals(tx: Tx, personId: string): Promise<Normals> {
  return (
    (await tx.row<{ body: Normals }>('SELECT body FROM health.normals WHERE person_id = $1', [personId]))?.body ??
    NOT_LEARNT
  );
}
