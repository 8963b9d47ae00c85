import { createHash } from 'node:crypto';
import { addDays, digestDate, recordDatesFor, scoreOnward, type Digest, type Settings } from '@keely/history';
import { decodeRecord } from '../records/record.codec.js';
import { byKind, type Difference, type Differences, type FigureKind, type Published } from './figures.js';
import type { Checkpoint } from './history.entity.js';
import { inPages } from './pages.js';

/** A post that reaches further back than about a week scores the whole history again. */
const UNSETTLED_DAYS = 10;
const ROWS_A_STATEMENT = 500;

/** Each date's digest as JSON, or null. */
export function digestDates(input: {
  dates: string[];
  records: { body: string }[];
  settings: Settings;
}): (string | null)[] {
  const records = input.records.map(({ body }) => decodeRecord(body));
  return input.dates.map((date) => {
    const { from, to } = recordDatesFor(date);
    const digest = digestDate(
      date,
      records.filter((record) => record.date >= from && record.date <= to),
      input.settings,
    );
    return digest && JSON.stringify(digest);
  });
}

interface Scoring {
  settings: Settings;
  start: Omit<Checkpoint, 'key'> | null;
  /** All that follow `start`, oldest first. */
  digests: string[];
  published: Record<FigureKind, Published[]>;
  today: string;
}

export interface Scored {
  differences: Differences;
  normals: string;
  checkpoint: Omit<Checkpoint, 'key'> | null;
}

export function scoreDigests({ settings, start, published, today, ...input }: Scoring): Scored {
  const digests = input.digests.map((json) => JSON.parse(json) as Digest);
  const latest = digests.findLast(({ date }) => date <= today)?.date ?? today;
  const settledThrough = addDays(latest, -UNSETTLED_DAYS);
  const settling = digests.filter(({ date }) => date <= settledThrough);
  const unsettled = digests.slice(settling.length);
  const settled = scoreOnward(start?.learnt ?? null, settling, settings, unsettled);
  const recent = scoreOnward(settled.learnt, unsettled, settings).history;
  return {
    differences: byKind((kind) => compare([...settled.history[kind], ...recent[kind]], published[kind])),
    normals: JSON.stringify(recent.normals),
    checkpoint: settling.length > 0 ? { date: settling.at(-1)!.date, learnt: settled.learnt } : start,
  };
}

function compare(rows: { id?: string; date: string }[], published: Published[]): Difference {
  const unmatched = new Map(published.map(({ id, md5 }) => [id, md5]));
  const bodies: string[] = [];
  const difference = { written: [] as string[], addedDates: [] as string[], unchangedDates: [] as string[] };
  for (const row of rows) {
    const [id, body] = [row.id ?? row.date, JSON.stringify(row)];
    const before = unmatched.get(id);
    unmatched.delete(id);
    if (before === createHash('md5').update(body).digest('hex')) {
      difference.unchangedDates.push(row.date);
      continue;
    }
    if (before === undefined) difference.addedDates.push(row.date);
    difference.written.push(id);
    bodies.push(body);
  }
  const pages = inPages(bodies, ROWS_A_STATEMENT).map((page) => `[${page.join()}]`);
  return { ...difference, pages, deleted: [...unmatched.keys()] };
}
