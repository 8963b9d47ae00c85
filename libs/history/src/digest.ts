import { addDays } from './calendar.js';
import type { DayRecord, HealthRecord, SleepRecord, WorkoutRecord } from './records.js';
import { sourceRank, type Settings } from './settings.js';

/** Stored digests with another version must be made again. */
export const DIGEST_VERSION = 1;

/** A date's digest reads the records whose `date` is at most this many days away. */
export const RECORD_REACH_DAYS = 2;

/** One local date, merged: a few kilobytes of plain JSON. Only `date` is for the caller to read. */
export interface Digest {
  date: string;
  sleeps: SleepRecord[];
  workouts: WorkoutRecord[];
  day: DayRecord | null;
}

/** The range of record dates, both included, that `digestDate` needs for a date. */
export function recordDatesFor(date: string): { from: string; to: string } {
  return { from: addDays(date, -RECORD_REACH_DAYS), to: addDays(date, RECORD_REACH_DAYS) };
}

/** The dates, in order, whose digests must be made again when records with these dates are added or removed. */
export function datesDirtiedBy(recordDates: Iterable<string>): string[] {
  const dates = new Set<string>();
  for (const date of new Set(recordDates)) {
    for (let days = -RECORD_REACH_DAYS; days <= RECORD_REACH_DAYS; days++) dates.add(addDays(date, days));
  }
  return [...dates].sort();
}

/**
 * Stage 1: merges one local date. Null if nothing happened on it.
 *
 * `records` must hold all of the person's records within `recordDatesFor(date)`, in any order. Others, and duplicates,
 * are ignored. A change of `timeZone`, `birthYear`, `maxHr` or `sourceOrder` dirties every date; `sleepGoalMin` and
 * `idSalt` are only read by `scoreHistory`.
 */
export function digestDate(date: string, records: readonly HealthRecord[], settings: Settings): Digest | null {
  const own = records
    .filter((record) => record.date === date)
    .sort((a, b) => sourceRank(a.source, settings) - sourceRank(b.source, settings));
  const once = <T extends SleepRecord | WorkoutRecord>(spans: T[]): T[] =>
    spans.filter((a, i) => !spans.slice(0, i).some((b) => a.start < b.end && b.start < a.end));
  const days = own.filter((record) => record.kind === 'day');
  const digest = {
    date,
    sleeps: once(own.filter((record) => record.kind === 'sleep')),
    workouts: once(own.filter((record) => record.kind === 'workout')),
    day: days.find((day) => !day.open) ?? days[0] ?? null,
  };
  return digest.sleeps.length || digest.workouts.length || digest.day ? digest : null;
}
