import { existsSync, readFileSync } from 'node:fs';
import type { DeadLetter, DeadLetters } from '@keely/messaging';
import type { DataFolder } from './data-folder.js';

const FILE = 'dead-letters.json';

/** Stands in for the cluster's dead-letter topic. Only the process that holds the folder's lock uses it. */
export class DeadLetterFile implements DeadLetters {
  constructor(private readonly folder: DataFolder) {}

  async add(letter: DeadLetter): Promise<void> {
    this.write([...this.read(), letter]);
  }

  async list(): Promise<DeadLetter[]> {
    return this.read();
  }

  async remove(ids: string[]): Promise<void> {
    const removed = new Set(ids);
    this.write(this.read().filter(({ id }) => !removed.has(id)));
  }

  private read(): DeadLetter[] {
    const path = this.folder.path(FILE);
    return existsSync(path) ? (JSON.parse(readFileSync(path, 'utf8')) as DeadLetter[]) : [];
  }

  private write(letters: DeadLetter[]): void {
    this.folder.writePrivate(FILE, JSON.stringify(letters));
  }
}
