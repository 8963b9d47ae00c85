import { dayNumber } from './calendar.js';
import { bySource, firstKnown, measured, most, ranked } from './precedence.js';
import type { ProfileRecord } from './records.js';

export type MergedProfile = Pick<ProfileRecord, 'birthYear' | 'sex' | 'heightCm' | 'weightKg'>;

/** Each field from the latest record that has it. The caller puts what the person set on top. */
export function mergeProfile(records: readonly ProfileRecord[]): MergedProfile {
  const latest = ranked(
    records,
    most(({ date }) => dayNumber(date)),
    bySource([]),
  );
  return {
    birthYear: firstKnown(latest, ({ birthYear }) => measured(birthYear)),
    sex: firstKnown(latest, ({ sex }) => sex),
    heightCm: firstKnown(latest, ({ heightCm }) => measured(heightCm)),
    weightKg: firstKnown(latest, ({ weightKg }) => measured(weightKg)),
  };
}
