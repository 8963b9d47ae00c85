import { text } from 'node:stream/consumers';
import type { HealthRecord } from '@keely/history';
import { MAX_JSON_BYTES, parseBoundedJson } from '../bounded-json.js';
import { type Format, ImportError, type InputFile } from '../format.js';
import { isItem } from '../rows/json.js';
import { emitAll } from '../rows/read-rows.js';
import { JsonNode } from './json-node.js';
import { readMetric } from './metrics.js';
import { Post } from './post.js';
import { readWorkout } from './workouts.js';

const OPENING = /^\s*\{[^{[]{0,500}"data"\s*:\s*\{\s*"(\w+)"/;
const KEPT = ['metrics', 'workouts'];
const NOT_KEPT = ['stateOfMind', 'medications', 'symptoms', 'cycleTracking', 'ecg', 'heartRateNotifications'];

/** The app wraps everything in a `data` object, which is empty when it has nothing new. */
export function isHealthAutoExport(body: unknown): boolean {
  return isItem(body) && isItem(body.data);
}

/**
 * Reads the JSON of the iOS app Health Auto Export. A malformed value throws an ImportError that names its path; an
 * implausible one is left out and listed in `skipped`.
 */
export function readHealthAutoExport(
  body: unknown,
  timeZone: string,
): { records: HealthRecord[]; skipped: { where: string; reason: string }[] } {
  const data = new JsonNode(body, '', timeZone).get('data');
  if (!data.present) data.fail('is missing');
  const post = new Post();
  for (const metric of data.get('metrics').items()) readMetric(metric, post);
  for (const workout of data.get('workouts').items()) readWorkout(workout, post);
  for (const list of NOT_KEPT.map((name) => data.get(name))) {
    if (list.items().length > 0) post.report(list, 'this kind of data', 'is not one that Keely keeps');
  }
  return { records: [...post.records, ...post.collector.finish()], skipped: post.skips.list() };
}

export const healthAutoExport: Format = {
  name: 'health_auto_export',

  recognises: (file) => [...KEPT, ...NOT_KEPT].includes(OPENING.exec(file.head.toString('utf8', 0, 2048))?.[1] ?? ''),

  async read(files, context) {
    for (const file of files) {
      const { records, skipped } = await readFile(file, context.timeZone);
      await emitAll(records, context);
      for (const { where, reason } of skipped) context.skip(`${file.name}, ${where}`, reason);
    }
  },
};

async function readFile(file: InputFile, timeZone: string): Promise<ReturnType<typeof readHealthAutoExport>> {
  if (file.size > MAX_JSON_BYTES) {
    const limit = `${MAX_JSON_BYTES / 2 ** 20} MiB`;
    throw new ImportError(
      `${file.name}: it is larger than the limit of ${limit}. Export a shorter period, or without routes`,
    );
  }
  const body = parseBoundedJson(await text(await file.open()), file.name);
  try {
    return readHealthAutoExport(body, timeZone);
  } catch (error) {
    throw error instanceof ImportError ? new ImportError(`${file.name}: ${error.message}`) : error;
  }
}
