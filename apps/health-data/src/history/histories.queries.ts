import type { Tx } from '@keely/database';
import type { ExportedAccount } from '@keely/formats';
import { DIGEST_VERSION, mergeProfile, type ProfileRecord } from '@keely/history';
import { bandOf, profileOf } from '../profile/profile.js';
import { decodeRecord } from '../records/record.codec.js';
import { FIRST_DATE, profileRecords, type View } from '../records/records.queries.js';
import { HistoryRow, type Inherited } from './history.entity.js';

export async function findHistory(tx: Tx, personId: string): Promise<HistoryRow> {
  return (await tx.orm.findOneBy(HistoryRow, { personId })) ?? Object.assign(new HistoryRow(), { personId });
}

export async function findOutdatedPerson(tx: Tx): Promise<string | null> {
  return (await tx.row<{ id: string | null }>('SELECT health.outdated_person($1) AS id', [DIGEST_VERSION]))!.id;
}

/** Notes that records from a date on have changed, or without a date that anything may have. */
export function markStale(history: HistoryRow, from = FIRST_DATE): HistoryRow {
  history.version++;
  if (history.staleFrom === null || from < history.staleFrom) history.staleFrom = from;
  return history;
}

/** Stores it, and the profile that follows from it. Read it in the same transaction, which holds the person's lock. */
export async function saveHistory(tx: Tx, history: HistoryRow): Promise<void> {
  await tx.orm.upsert(HistoryRow, history, ['personId']);
  const { birth_year, sex, height_cm, weight_kg, sleep_goal_min, max_hr } = profileOf(history);
  const band = bandOf(history);
  await tx.run(
    `INSERT INTO health.profiles (person_id, birth_year, sex, height_cm, weight_kg, sleep_goal_min, max_hr, band_name, band_firmware, band_last_sync)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
     ON CONFLICT (person_id) DO UPDATE SET birth_year = $2, sex = $3, height_cm = $4, weight_kg = $5,
       sleep_goal_min = $6, max_hr = $7, band_name = $8, band_firmware = $9, band_last_sync = $10`,
    [
      history.personId,
      birth_year,
      sex,
      height_cm,
      weight_kg,
      sleep_goal_min,
      max_hr,
      band?.name,
      band?.firmware,
      band?.last_sync,
    ],
  );
}

/** Of several of Keely's own exports, the one that was made last gives the settings. */
export async function findInherited(tx: Tx, view: View): Promise<Inherited> {
  const records = await profileRecords(tx, view);
  const latest = await tx.row<{ restored: ExportedAccount }>(
    `SELECT restored FROM health.imports WHERE person_id = $1 AND restored IS NOT NULL AND (status = 'done' AND NOT undone OR id = $2)
     ORDER BY restored->>'exported_at' DESC LIMIT 1`,
    [view.personId, view.adding],
  );
  return {
    fromFiles: mergeProfile(records.map(({ body }) => decodeRecord(body) as ProfileRecord)),
    restored: latest?.restored ?? null,
  };
}
