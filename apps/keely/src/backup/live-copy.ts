import { constants } from 'node:fs';
import { copyFile, mkdir, readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';

const LOG = 'pg_wal';
const CONTROL = join('global', 'pg_control');
const MOST_PASSES = 20;
/** File systems round the time of a change, the coarsest to two seconds. */
const CLOCK_SLACK_MS = 3000;

/** PostgreSQL removes files as it goes, and its log accounts for each. */
function unlessGone(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
}

async function copyChanged(from: string, to: string, since: number, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  const found = await stat(from).catch(unlessGone);
  if (found?.isDirectory()) {
    await mkdir(to, { recursive: true, mode: 0o700 });
    const names = (await readdir(from).catch(unlessGone)) ?? [];
    for (const name of names.sort((a, b) => Number(a === LOG) - Number(b === LOG))) {
      await copyChanged(join(from, name), join(to, name), since, signal);
    }
  } else if (found?.isFile() && found.ctimeMs >= since) {
    await copyFile(from, to, constants.COPYFILE_FICLONE).catch(unlessGone);
  }
}

/**
 * Copies a database's folder while a server writes to it, and asks nothing of that server. The log is copied last, so
 * replaying it from the latest checkpoint mends every page that changed meanwhile, as after a crash. That holds only if
 * no checkpoint came in between, as one lets old log go; if one did, what has changed is copied again.
 */
export async function copyLive(from: string, to: string, signal: AbortSignal): Promise<void> {
  for (let pass = 0, since = 0; pass < MOST_PASSES; pass++) {
    const began = Date.now();
    const checkpoint = await readFile(join(from, CONTROL));
    await copyChanged(from, to, since, signal);
    if (checkpoint.equals(await readFile(join(from, CONTROL)))) return;
    since = began - CLOCK_SLACK_MS;
  }
  throw new Error('the database changes faster than this disk can copy it. Try again at a quieter time.');
}
