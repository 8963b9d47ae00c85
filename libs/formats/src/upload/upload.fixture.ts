import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildHistory, type HealthRecord, type History, type SourceRecord } from '@keely/history';
import { readUpload } from './read-upload.js';

export interface Imported {
  source: string;
  records: SourceRecord[];
  /** Each as `where: reason`. */
  skipped: string[];
  progress: number[];
  of<Kind extends SourceRecord['kind']>(kind: Kind): Extract<SourceRecord, { kind: Kind }>[];
}

/** For tests: reads this content as an upload would be read. */
export async function imported(
  content: string | Buffer,
  name = 'upload',
  timeZone = 'Europe/London',
): Promise<Imported> {
  const folder = await mkdtemp(join(tmpdir(), 'keely-test-'));
  const path = join(folder, 'upload');
  const [records, skipped, progress]: [SourceRecord[], string[], number[]] = [[], [], []];
  try {
    await writeFile(path, content);
    const { source } = await readUpload(
      { path, name },
      {
        timeZone,
        emit: (some) => Promise.resolve(void records.push(...some)),
        skip: (where, reason) => skipped.push(`${where}: ${reason}`),
        progress: (fraction) => progress.push(fraction),
      },
    );
    const of = ((kind) => records.filter((record) => record.kind === kind)) as Imported['of'];
    return { source, records, skipped, progress, of };
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** The records as a set, for comparing imports whatever their order and repeats. */
export function distinct(...imports: Imported[]): string[] {
  return [...new Set(imports.flatMap(({ records }) => records.map((record) => JSON.stringify(record))))].sort();
}

export function historyOf(...imports: Imported[]): History {
  const records = imports
    .flatMap(({ records }) => records)
    .filter((record): record is HealthRecord => record.kind !== 'tag' && record.kind !== 'entry');
  const person = { birthYear: null, maxHr: null, sleepGoalMin: null };
  return buildHistory(records, { timeZone: 'Europe/London', ...person, sourceOrder: [], idSalt: 'test' });
}
