import type { OffsetAt } from '@keely/formats';
import { localDate, utcMidnight, type HealthRecord } from '@keely/history';
import type { FigureKind } from '../history/figures.js';

/** The local dates on which an import speaks of each kind. It only decides what the report calls unchanged. */
export type Coverage = Record<FigureKind, Set<string>>;

const KINDS_OF: Record<HealthRecord['kind'], FigureKind[]> = {
  sleep: ['nights', 'days'],
  sleep_pieces: ['nights', 'days'],
  morning: ['nights', 'days'],
  day: ['days'],
  samples: ['days'],
  workout: ['workouts', 'days'],
  profile: [],
};

function localDatesOf(record: HealthRecord, offsetAt: OffsetAt): string[] {
  if (record.kind === 'sleep_pieces') return record.pieces.map(([, end, , offsetMin]) => localDate(end, offsetMin));
  if (record.kind !== 'samples') return [record.date];
  const instants = [record.at[0], record.at.at(-1)].map((at) => utcMidnight(record.date) + (at ?? 0));
  return instants.map((instant) => localDate(instant, offsetAt(instant)));
}

export function cover(coverage: Coverage, record: HealthRecord, offsetAt: OffsetAt): void {
  for (const date of localDatesOf(record, offsetAt)) for (const kind of KINDS_OF[record.kind]) coverage[kind].add(date);
}
