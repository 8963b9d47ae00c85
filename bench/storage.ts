import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { administer, importFile, signUp, whoopZip, type ClusterKeely } from '@keely/testing';
import { DAY_BYTES, writeAppleExport } from './apple/apple-export.js';
import type { Benchmark } from './lib/benchmark.js';
import { storedBytes, withCluster } from './lib/clusters.js';
import { plain } from './lib/results.js';

const WHOOP_PEOPLE = 4;

/** Without the dead rows that an import leaves, whose room later rows take. */
async function liveKilobytes(keely: ClusterKeely): Promise<number> {
  await administer({ postgresUrl: keely.address.operatorEnv.DATABASE_URL! }, 'VACUUM FULL');
  return (await storedBytes(keely, '(health|journal).%')) / 1000;
}

async function kilobytesEach(keely: ClusterKeely, people: number, zip: Buffer): Promise<number> {
  const before = await liveKilobytes(keely);
  for (let person = 0; person < people; person++) await importFile(await signUp(keely), 'export.zip', zip);
  return ((await liveKilobytes(keely)) - before) / people;
}

/** What a year of one person takes in PostgreSQL: from daily summaries, and from a watch's samples. */
export const storage: Benchmark = {
  run: (bench) =>
    withCluster(bench, {}, async (keely) => {
      const path = join(bench.folder, 'year.zip');
      await writeAppleExport(path, 365 * DAY_BYTES);
      const whoop = await whoopZip({ days: 365, workouts: [{}] });
      return [
        plain('Stored for a person-year of WHOOP', await kilobytesEach(keely, WHOOP_PEOPLE, whoop), 'KB'),
        plain('Stored for a person-year of Apple Health', await kilobytesEach(keely, 1, await readFile(path)), 'KB'),
      ];
    }),
};
