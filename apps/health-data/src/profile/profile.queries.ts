import type { Identity } from '@keely/contracts';
import type { Tx } from '@keely/database';
import { localInstant } from '@keely/runtime';
import type { BandStatus, Person, Profile } from './profile.dto.js';

type Row = Person & Omit<BandStatus, 'last_sync'> & { last_sync: Date | null };

export async function findProfile(tx: Tx, { personId, timeZone }: Identity): Promise<Profile> {
  // The outer join gives a person who has no row yet one of nulls.
  const { name, firmware, last_sync, ...person } = (await tx.row<Row>(
    `SELECT birth_year, sex, height_cm, weight_kg, sleep_goal_min, max_hr,
       band_name AS name, band_firmware AS firmware, band_last_sync AS last_sync
     FROM (SELECT $1::uuid AS person_id) person LEFT JOIN health.profiles USING (person_id)`,
    [personId],
  ))!;
  return {
    ...person,
    band: { name, firmware, last_sync: last_sync && localInstant(last_sync.toISOString(), timeZone!) },
  };
}
