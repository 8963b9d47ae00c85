/**
 * A generated Apple Health export, from the first byte of its upload to `done`, against Python's `iterparse` walking the
 * same XML, already unzipped. Meanwhile another person reads thirty nights, twenty times a second. Linux only.
 *
 *   node tools/build.js && [KEELY_TEST_STACK=cluster] node tools/run.js bench/apple-import.ts [megabytes of XML]
 */
import { deepStrictEqual } from 'node:assert';
import { readFileSync } from 'node:fs';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  ClusterKeely,
  importEnded,
  importFile,
  uploadFile,
  readAll,
  signUp,
  startKeely,
  whoopZip,
  type Client,
  type EmbeddedKeely,
  type OwnKeely,
} from '@keely/testing';
import { writeAppleExport, type AppleExportCounts } from './apple-export.js';
import { iterparseSeconds } from './iterparse.js';
import { percentile } from './lib/figures.js';

const READ_EVERY_MS = 50;
const DEADLINE_MS = 3_600_000;

/** Of all of Keely's own processes, threads included. */
function residentBytes(keely: OwnKeely): number {
  const programs = keely instanceof ClusterKeely ? keely.processes : [(keely as EmbeddedKeely).program];
  const sizes = programs.map(({ pid }) => /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]);
  return sizes.reduce((sum, kilobytes) => sum + Number(kilobytes) * 1024, 0);
}

/** Reads start on time whether or not the last has ended, so that a stall counts against every read that it delays. */
async function watch<T>(
  keely: OwnKeely,
  reader: Client,
  work: () => Promise<T>,
): Promise<{ result: T; seconds: number; figures: object }> {
  const reads: Promise<number | null>[] = [];
  const before = residentBytes(keely);
  let peak = before;
  const timer = setInterval(() => {
    const began = performance.now();
    reads.push(
      reader.get('/v1/nights').then(
        ({ status }) => (status === 200 ? performance.now() - began : null),
        () => null,
      ),
    );
    peak = Math.max(peak, residentBytes(keely));
  }, READ_EVERY_MS);
  const began = performance.now();
  const result = await work().finally(() => clearInterval(timer));
  const seconds = (performance.now() - began) / 1000;
  const times = (await Promise.all(reads)).filter((time) => time !== null);
  const figures = {
    'memory added (MB)': Math.round((peak - before) / 1e6),
    reads: reads.length,
    'reads failed': reads.length - times.length,
    'read p99 (ms)': Math.round(percentile(times, 0.99)),
    'slowest read (ms)': Math.round(percentile(times, 1)),
  };
  return { result, seconds, figures };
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

const folder = await mkdtemp(join(tmpdir(), 'keely-bench-'));
let keely: OwnKeely | undefined;
try {
  const path = join(folder, 'export.zip');
  const written = await writeAppleExport(path, Number(process.argv[2] ?? 1000) * 1e6);
  const walkSeconds = iterparseSeconds(path, folder);
  const zip = await readFile(path);

  keely = await startKeely();
  const [person, reader] = [await signUp(keely, { time_zone: 'Europe/Berlin' }), await signUp(keely)];
  await importFile(reader, 'whoop.zip', await whoopZip({ days: 60 }));
  // A new process, so that no thread of that import is counted as memory that was there before.
  await keely.restart();
  for (let read = 0; read < 200; read++) await reader.get('/v1/nights');

  const importExport = async (): ReturnType<typeof importEnded> =>
    importEnded(person, await uploadFile(person, 'export.zip', zip), DEADLINE_MS);
  const first = await watch(keely, reader, importExport);
  await checkCounts(person, written);
  const second = await watch(keely, reader, importExport);
  deepStrictEqual([second.result.status, second.result.added, second.result.updated], ['done', 0, 0]);
  console.table({
    'XML (MB)': Math.round(written.xmlBytes / 1e6),
    days: written.days,
    'import (s)': +first.seconds.toFixed(2),
    'iterparse (s)': +walkSeconds.toFixed(2),
    ratio: +(first.seconds / walkSeconds).toFixed(2),
    ...first.figures,
    'second import (s)': +second.seconds.toFixed(2),
  });
} finally {
  await keely?.stop();
  await rm(folder, { recursive: true });
}
