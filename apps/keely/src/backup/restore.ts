import { newToken } from '@keely/contracts';
import { migrateWithin, MIGRATION_LOCK, withQueues } from '@keely/database';
import { StartError, type Secrets } from '@keely/runtime';
import type pg from 'pg';
import { resealAll } from '../operations/reseal.js';
import { readTables, SCHEMAS } from '../operations/tables.js';
import { DEFINITIONS } from '../services.js';
import { FORMAT, readHeader, SESSION, type Header } from './backup-file.js';
import { load } from './load.js';
import { resumeWork } from './resume.js';

export interface RestoreOptions {
  replace?: boolean;
  lostSecret?: boolean;
}

/** A file that is whole, and that this release can restore with these secrets. */
export interface Restorable extends RestoreOptions {
  path: string;
  header: Header;
  secrets: Secrets;
}

/** A Keely that has only been started has rows in these. */
const BOOKKEEPING = /\.(jobs|outbox|feed_epoch|secret_keys)$/;

export async function checkBackup(path: string, secrets: Secrets, options: RestoreOptions): Promise<Restorable> {
  const header = await readHeader(path);
  const isKnown = ([service, names]: [string, string[]]): boolean => {
    const definition = DEFINITIONS.find(({ name }) => name === service);
    return !!definition && names.every((name) => name in withQueues(definition.migrations));
  };
  if (header.keelyBackup > FORMAT || !Object.entries(header.migrations).every(isKnown)) {
    throw new StartError(`${path} was made by a newer release of Keely. Upgrade, then restore it.`);
  }
  if (!options.lostSecret && header.keyIds.some((id) => !secrets.keyIds.includes(id))) {
    throw new StartError(
      `${path} was made under another KEELY_SECRET. Give that one as KEELY_PREVIOUS_SECRET for this command. ` +
        'If it is lost, --lost-secret restores everything but webhook secrets, notify secrets and model keys.',
    );
  }
  return { ...options, path, header, secrets };
}

async function refuseIfInUse(client: pg.ClientBase): Promise<void> {
  for (const { name } of await readTables(client)) {
    if (!BOOKKEEPING.test(name) && (await client.query(`SELECT FROM ${name} LIMIT 1`)).rowCount) {
      throw new StartError('This Keely already holds data. To lose all of it for the backup’s, add --replace.');
    }
  }
}

/** Makes the tables as they were, fills them, and migrates on from there, all in the caller's one transaction. */
export async function restore(
  client: pg.ClientBase,
  { path, header, secrets, replace, lostSecret }: Restorable,
): Promise<void> {
  await client.query(`${SESSION}; SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
  if (!replace) await refuseIfInUse(client);
  await client.query(`DROP SCHEMA IF EXISTS ${SCHEMAS.join()} CASCADE`);

  const asTheyWere = DEFINITIONS.map(({ name, migrations }) => ({
    name,
    migrations: Object.fromEntries(
      Object.entries(migrations).filter(([each]) => header.migrations[name]?.includes(each)),
    ),
  }));
  await migrateWithin(client, asTheyWere);
  await load(client, path, header);
  await migrateWithin(client, DEFINITIONS);

  await resealAll(client, secrets, (sealed, rowId) => {
    const isLost = lostSecret && !secrets.keyIds.some((id) => sealed.startsWith(`${id}.`));
    // A value that nobody knows keeps its trigger or app shut until the owner replaces it.
    return isLost ? newToken('whsec') : secrets.open(sealed, rowId);
  });
  await resumeWork(client);
}
