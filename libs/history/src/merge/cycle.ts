import { measured } from '../precedence.js';
import type { CycleUpload, HealthRecord } from '../records.js';

/** What WHOOP's files say of a date. They have no samples, so only the lack of a workout can show a rest day. */
export interface CycleDigest {
  worn: boolean;
  workout: boolean;
  /** Those whose last day this is. */
  uploads: CycleUpload[];
}

export function digestCycle(date: string, records: readonly HealthRecord[]): CycleDigest | null {
  const own = records.filter((record) => record.source === 'whoop' && record.date === date);
  const days = own.filter((record) => record.kind === 'day');
  const workout = own.some(({ kind }) => kind === 'workout');
  if (days.length === 0 && !workout) return null;
  const worn = days.some((day) => measured(day.avgHr) ?? measured(day.sourceLoad));
  return { worn, workout, uploads: days.flatMap(({ upload }) => upload ?? []) };
}
