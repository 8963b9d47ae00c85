import type { ProfileRecord } from './records.js';
import { sourceRank, type Settings } from './settings.js';

export type MergedProfile = Pick<ProfileRecord, 'birthYear' | 'sex' | 'heightCm' | 'weightKg'>;

/** Each field from the latest record that has it. The caller puts what the person set on top. */
export function mergeProfile(records: readonly ProfileRecord[]): MergedProfile {
  const rank = (record: ProfileRecord): number => sourceRank(record.source, { sourceOrder: [] } as unknown as Settings);
  const latest = records.toSorted((a, b) => b.date.localeCompare(a.date) || rank(a) - rank(b));
  const first = <K extends keyof MergedProfile>(key: K): MergedProfile[K] | null =>
    latest.find((record) => record[key] !== null)?.[key] ?? null;
  return { birthYear: first('birthYear'), sex: first('sex'), heightCm: first('heightCm'), weightKg: first('weightKg') };
}
