import { deepStrictEqual } from 'node:assert';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import {
  importEnded,
  importFile,
  readAll,
  signUp,
  startEmbedded,
  uploadFile,
  whoopZip,
  type Client,
  type OwnKeely,
  type Program,
} from '@keely/testing';
import { writeAppleExport, type AppleExportCounts } from './apple/apple-export.js';
import { iterparseSeconds } from './apple/iterparse.js';
import type { Bench, Benchmark } from './lib/benchmark.js';
import { withCluster } from './lib/clusters.js';
import { percentile, printTable } from './lib/figures.js';
import { megabytesOf } from './lib/memory.js';
import { atMost, plain } from './lib/results.js';

const READ_EVERY_MS = 50;
const DEADLINE_MS = 3_600_000;

interface Watched {
  seconds: number;
  addedMegabytes: number;
  failedReads: number;
  p99Ms: number;
}

/** Reads start on time whether or not the last has ended, so that a stall counts against every read that it delays. */
async function watch(programs: Program[], reader: Client, work: () => Promise<unknown>): Promise<Watched> {
  const reads: Promise<number | null>[] = [];
  const before = megabytesOf(programs);
  let peak = before;
  const timer = setInterval(() => {
    const began = performance.now();
    reads.push(
      reader.get('/v1/nights').then(
        ({ status }) => (status === 200 ? performance.now() - began : null),
        () => null,
      ),
    );
    peak = Math.max(peak, megabytesOf(programs));
  }, READ_EVERY_MS);
  const began = performance.now();
  await work().finally(() => clearInterval(timer));
  const seconds = (performance.now() - began) / 1000;
  const times = (await Promise.all(reads)).filter((time) => time !== null);
  return {
    seconds,
    addedMegabytes: peak - before,
    failedReads: reads.length - times.length,
    p99Ms: percentile(times, 0.99),
  };
}

async function checkCounts(person: Client, written: AppleExportCounts): Promise<void> {
  const days = await readAll(person, '/v1/days');
  const sum = (valueOf: (day: (typeof days)[number]) => number): number =>
    Math.round(days.reduce((all, day) => all + (valueOf(day) ?? 0), 0));
  deepStrictEqual(
    [
      sum((day) => Number(day.nights !== null)),
      sum((day) => day.workouts.length),
      sum((day) => day.days?.steps),
      sum((day) => day.nights?.sleep.asleep_min),
    ],
    [written.days, written.workouts, written.steps, Math.round(written.asleepMin)],
  );
}

async function measure(
  { folder, megabytes }: Bench,
  keely: OwnKeely,
  programs: Program[],
): Promise<Watched & { times: number }> {
  const path = join(folder, 'export.zip');
  const written = await writeAppleExport(path, megabytes * 1e6);
  const walkSeconds = iterparseSeconds(path, folder);
  const zip = await readFile(path);

  const [person, reader] = [await signUp(keely, { time_zone: 'Europe/Berlin' }), await signUp(keely)];
  await importFile(reader, 'whoop.zip', await whoopZip({ days: 60 }));
  // A new process, so that no thread of that import is counted as memory that was there before.
  await keely.restart();
  for (let read = 0; read < 200; read++) await reader.get('/v1/nights');

  const importExport = async (): ReturnType<typeof importEnded> =>
    importEnded(person, await uploadFile(person, 'export.zip', zip), DEADLINE_MS);
  const first = await watch(programs, reader, importExport);
  await checkCounts(person, written);
  const second = await watch(programs, reader, async () => {
    const { status, added, updated } = await importExport();
    deepStrictEqual([status, added, updated], ['done', 0, 0]);
  });
  printTable([
    {
      'XML (MB)': written.xmlBytes / 1e6,
      Days: written.days,
      'iterparse (s)': walkSeconds,
      'Import (s)': first.seconds,
      'The same file again (s)': second.seconds,
    },
  ]);
  return { ...first, times: first.seconds / walkSeconds };
}

/**
 * A generated Apple Health export, from the first byte of its upload to `done`, against Python's `iterparse` walking the
 * same XML, already unzipped. Meanwhile another person reads thirty nights, twenty times a second.
 */
export const appleImport: Benchmark = {
  needs: ['python3'],
  async run(bench) {
    const measured = await withCluster(bench, {}, (keely) => measure(bench, keely, keely.processes));
    return [
      plain('The import', measured.seconds, 's'),
      atMost(1.5, 'Against iterparse', measured.times, 'times'),
      atMost(300, 'Memory added', measured.addedMegabytes, 'MB'),
      atMost(100, 'Another person’s reads, p99', measured.p99Ms, 'ms'),
      atMost(0, 'Failed reads', measured.failedReads),
    ];
  },
};

export const appleImportEmbedded: Benchmark = {
  needs: ['python3'],
  async run(bench) {
    const keely = await startEmbedded();
    const { seconds, failedReads } = await measure(bench, keely, [keely.program]).finally(() => keely.stop());
    return [plain('The import', seconds, 's'), atMost(0, 'Failed reads', failedReads)];
  },
};
