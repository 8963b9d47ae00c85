import { ImportError, isHealthAutoExport, parseBoundedJson, readHealthAutoExport } from '@keely/formats';
import type { Skipped } from '../imports/import.dto.js';
import type { LiveRecord } from '../records/records.queries.js';
import { readBand } from './band-reader.js';
import { intoSlots } from './slots.js';
import type { SyncBand } from './sync.dto.js';
import { checkPost } from './sync.schema.js';

/** A post is stored in one transaction. This many hold years of a band's data. */
const MOST_RECORDS = 20_000;

interface Posted {
  bytes: Uint8Array;
  timeZone: string;
  /** Stands for the band if the post does not name it. */
  lastBand: string | null;
  now: number;
}

export interface Post {
  band: SyncBand | null;
  records: LiveRecord[];
  skipped: Skipped[];
}

export function readPost({ bytes, timeZone, lastBand, now }: Posted): Post {
  const body = parseBoundedJson(new TextDecoder().decode(bytes), 'The body');
  const post = isHealthAutoExport(body) ? null : checkPost(body);
  const { records, skipped } = post
    ? readBand(post, post.band?.name ?? lastBand, timeZone, now)
    : readHealthAutoExport(body, timeZone);
  if (records.length > MOST_RECORDS) {
    throw new ImportError(
      `The body has more than the limit of ${MOST_RECORDS} sleeps, workouts and days of samples. Send it in parts.`,
    );
  }
  return { band: post?.band ?? null, records: intoSlots(records), skipped };
}
