import { randomBytes } from 'node:crypto';
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { readSettings, StartError, TextSetting } from '@keely/runtime';
import { tryLock } from 'fs-native-extensions';

class FolderSettings {
  @TextSetting() KEELY_DATA_DIR = join(homedir(), '.keely');
}

/** Where an embedded Keely keeps everything. Only its owner can enter it. */
export class DataFolder {
  readonly root = resolve(readSettings(FolderSettings).KEELY_DATA_DIR);

  path(name: string): string {
    return join(this.root, name);
  }

  /** PGlite takes no lock, and two processes on one folder lose rows. The system frees this one when we end. */
  tryLock(): boolean {
    try {
      mkdirSync(this.root, { recursive: true, mode: 0o700 });
      const file = openSync(this.path('lock'), 'a+', 0o600);
      if (tryLock(file)) return true;
      closeSync(file);
      return false;
    } catch (error) {
      throw new StartError(`KEELY_DATA_DIR (${this.root}) cannot be used: ${(error as Error).message}`);
    }
  }

  /** Whole or not at all, even after a crash. */
  writePrivate(name: string, text: string): void {
    writeFileSync(this.path(`${name}.new`), text, { mode: 0o600, flush: true });
    renameSync(this.path(`${name}.new`), this.path(name));
  }

  /** The folder's `KEELY_SECRET`, made on the first start. */
  secret(): string {
    if (!existsSync(this.path('secret'))) {
      if (existsSync(this.path('postgres'))) {
        throw new StartError(`KEELY_SECRET must be set: ${this.root} holds data, but no file named "secret".`);
      }
      this.writePrivate('secret', `${randomBytes(32).toString('base64url')}\n`);
    }
    return readFileSync(this.path('secret'), 'utf8').trim();
  }
}
