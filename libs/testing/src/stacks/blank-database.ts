import { randomBytes } from 'node:crypto';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Env } from './program.js';

/** Making an empty database takes as long as the rest of a start, so the suite does it once and its Keelys copy it. */
export async function shareBlankDatabase(folder: string): Promise<Env> {
  const { PGlite } = await import('@electric-sql/pglite');
  await (await PGlite.create(folder)).close();
  return { KEELY_TEST_BLANK_DATABASE: folder };
}

/** Leaves the data folder as a first start has it just before the migrations. Outside the suite it does nothing. */
export function copyBlankDatabase(dataFolder: string): void {
  const blank = process.env.KEELY_TEST_BLANK_DATABASE;
  if (!blank) return;
  mkdirSync(dataFolder, { mode: 0o700 });
  writeFileSync(join(dataFolder, 'secret'), randomBytes(32).toString('hex'), { mode: 0o600 });
  cpSync(blank, join(dataFolder, 'postgres'), { recursive: true });
}
