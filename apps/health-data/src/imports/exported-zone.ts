/** An export's history is the same only in its own time zone. An empty account takes that zone; any other keeps its own. */
import type { Tx } from '@keely/database';
import { hasRecords } from '../records/records.queries.js';
import type { Skipped } from './import.dto.js';
import type { ImportKey, ImportRow } from './import.entity.js';
import { updateImport } from './imports.queries.js';

interface ZoneChoice {
  taken?: string;
  skipped: Skipped[];
}

const setZone = (tx: Tx, zone: string): Promise<number> => tx.run('SELECT consent.set_person_zone($1)', [zone]);

export async function chooseZone(tx: Tx, row: ImportRow, own: string, exported = own): Promise<ZoneChoice> {
  if (exported === own) return { skipped: [] };
  if (!(await hasRecords(tx, { personId: row.personId }))) return { taken: exported, skipped: [] };
  const reason = `its time zone, ${exported}: this account has a history in ${own}, and keeps that zone until you change it`;
  return { skipped: [{ where: row.name, reason }] };
}

export async function takeZone(tx: Tx, key: ImportKey, own: string, taken: string): Promise<void> {
  await updateImport(tx, key, { replacedZone: own });
  await setZone(tx, taken);
}

/** Not if the person has chosen another zone since, or added a history that is cut into days by this one. */
export async function giveZoneBack(tx: Tx, row: ImportRow, own: string): Promise<void> {
  if (row.replacedZone === null || own !== row.restored?.time_zone) return;
  if (!(await hasRecords(tx, { personId: row.personId }))) await setZone(tx, row.replacedZone);
}
