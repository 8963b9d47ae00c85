import { migrate } from '@keely/database';
import { Secrets, type Settings } from '@keely/runtime';
import type { Installation } from '../operations/installation.js';
import { DEFINITIONS } from '../services.js';
import type { DataFolder } from './data-folder.js';
import { DeadLetterFile } from './dead-letter-file.js';
import { openEmbeddedDatabase } from './pglite.js';

/** Opens, and brings up to date, the database in a folder that this process has locked. */
export async function openEmbedded(folder: DataFolder, settings: Settings): Promise<Installation> {
  const secrets = new Secrets(settings.KEELY_SECRET ?? folder.secret());
  const database = await openEmbeddedDatabase(folder.path('postgres'));
  await migrate(database.pool, DEFINITIONS);
  return { admin: database.pool, secrets, deadLetters: new DeadLetterFile(folder), close: database.close };
}
