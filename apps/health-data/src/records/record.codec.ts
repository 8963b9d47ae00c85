import { createHash } from 'node:crypto';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { HealthRecord } from '@keely/history';

/** A source record as it is stored. The body is in base64, which crosses threads and SQL parameters as plain text. */
export interface StoredRecord {
  date: string;
  hash: string;
  kind: HealthRecord['kind'];
  size: number;
  body: string;
}

export const fingerprint = (text: string): string => createHash('sha256').update(text).digest('base64url').slice(0, 22);

function withSortedKeys(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(entries.map(([key, inner]) => [key, withSortedKeys(inner)]));
}

/** Equal records get equal hashes, whichever format spelt them. */
export function encodeRecord(record: HealthRecord): StoredRecord {
  const json = JSON.stringify(withSortedKeys(record));
  const body = deflateRawSync(json, { level: 2 }).toString('base64');
  return { date: record.date, hash: fingerprint(json), kind: record.kind, size: json.length, body };
}

export function recordJson(body: string): string {
  return inflateRawSync(Buffer.from(body, 'base64')).toString();
}

export function decodeRecord(body: string): HealthRecord {
  return JSON.parse(recordJson(body)) as HealthRecord;
}
