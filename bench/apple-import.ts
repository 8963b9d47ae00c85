import { deepStrictEqual } from 'node:assert';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import {
  importFile,
  ok,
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
const POLL_MS = 50;
/** What "about a tenth" may be. */
const TENTH = 0.15;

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

async function importToEnd(person: Client, zip: Buffer): Promise<{ added: number; updated: number }> {
  const id = await uploadFile(person, 'export.zip', zip);
  for (; ; await setTimeout(POLL_MS)) {
    const report = await ok(person.get(`/v1/imports/${id}`));
    if (report.status === 'failed') throw new Error(report.error);
    if (report.status === 'done') return report;
  }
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
  // A new process, so that no earlier import's thread saves time, or is counted as memory that was there before.
  await keely.restart();
  for (let read = 0; read < 200; read++) await reader.get('/v1/nights');

  const first = await watch(programs, reader, () => importToEnd(person, zip));
  await checkCounts(person, written);
  const second = await watch(programs, reader, async () => {
    const { added, updated } = await importToEnd(person, zip);
    deepStrictEqual([added, updated], [0, 0]);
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
    const [tenth, measured] = await withCluster(bench, {}, async (keely) => [
      await measure({ ...bench, megabytes: bench.megabytes / 10 }, keely, keely.processes),
      await measure(bench, keely, keely.processes),
    ]);
    return [
      plain('The import', measured.seconds, 's'),
      atMost(1.5, 'Against iterparse', measured.times, 'times'),
      plain('A tenth of the size', tenth.seconds, 's'),
      atMost(TENTH, 'Against the whole', tenth.seconds / measured.seconds, 'times'),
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
