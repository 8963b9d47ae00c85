import {
  estimateLoad,
  load,
  mapZones,
  meanHeartRate,
  round,
  sum,
  totalMinutes,
  zoneMinutes,
  type ZoneMinutes,
} from '@keely/scores';
import { duration, MINUTE, overlap, spanOf } from '../calendar.js';
import {
  bySource,
  firstKnown,
  fullest,
  groupAccounts,
  measured,
  most,
  ranked,
  watchFirst,
  wholeFirst,
} from '../precedence.js';
import type { HealthRecord, Source, WorkoutRecord } from '../records.js';
import type { HeartRate } from './heart-rate.js';

export interface WorkoutDigest extends Omit<WorkoutRecord, 'kind' | 'device' | 'activeMin'> {
  load: number | null;
  loadEstimated: boolean | null;
}

/** The share of a workout that samples must cover to measure its Load, and to estimate it. */
const WELL_COVERED = 0.8;
const BARELY_COVERED = 0.25;
/** Two accounts that share this much of the longer one may fill each other's blanks. */
const ALIKE = 0.8;

function sameWorkout(a: WorkoutRecord, b: WorkoutRecord): boolean {
  return a.start === b.start || overlap(a, b) > Math.min(duration(a), duration(b)) / 2;
}

function combine([winner, ...others]: [WorkoutRecord, ...WorkoutRecord[]]): WorkoutRecord {
  const alike = [
    winner,
    ...others.filter((other) => overlap(winner, other) >= ALIKE * Math.max(duration(winner), duration(other))),
  ];
  return {
    ...winner,
    avgHr: firstKnown(alike, ({ avgHr }) => measured(avgHr)),
    maxHr: firstKnown(alike, ({ maxHr }) => measured(maxHr)),
    distanceM: firstKnown(alike, ({ distanceM }) => measured(distanceM)),
    // Five zeros are an easy workout if there was a heart rate, and a blank if not.
    zoneMin: firstKnown(alike, ({ zoneMin, avgHr }) => (measured(avgHr) || sum(zoneMin ?? []) ? zoneMin : null)),
  };
}

/** Every workout in the records once, in order of time. */
export function mergeWorkouts(records: readonly HealthRecord[], sourceOrder: readonly Source[]): WorkoutRecord[] {
  const accounts = records.filter((record) => record.kind === 'workout').filter((workout) => duration(workout) >= 0);
  // A timer left running is long too, so only an account with a heart rate can make another look like a fragment.
  const withHeartRate = accounts.filter(({ avgHr }) => measured(avgHr));
  const best = ranked(
    accounts,
    wholeFirst(accounts, withHeartRate, sameWorkout),
    bySource(sourceOrder),
    fullest,
    watchFirst,
    most(duration),
  );
  return groupAccounts(best, sameWorkout).map(combine);
}

export function roundZones(zones: ZoneMinutes): ZoneMinutes {
  return mapZones((zone) => round(zones[zone] ?? 0, 2));
}

/** Load from close samples; else from the maker's summary; else from what samples there are. */
export function digestWorkout(workout: WorkoutRecord, heartRate: HeartRate, maxHr: number): WorkoutDigest {
  const minutes = Math.min(measured(workout.activeMin) ?? Infinity, duration(workout) / MINUTE);
  const bouts = heartRate.bouts([workout]);
  const coverage = minutes > 0 ? totalMinutes(bouts) / minutes : 0;
  const usable = coverage >= BARELY_COVERED;
  const exact = coverage >= WELL_COVERED && heartRate.countReadings(workout) >= WELL_COVERED * minutes;

  const sampledLoad = usable ? load(bouts, maxHr) / Math.min(1, coverage) : null;
  const sampledZones = usable ? zoneMinutes(bouts, maxHr) : null;
  const value = exact ? sampledLoad : (estimateLoad({ ...workout, minutes }, maxHr) ?? sampledLoad);
  const zones = exact ? sampledZones : (workout.zoneMin ?? sampledZones);
  const { date, source, sport, sourceLoad, distanceM } = workout;
  return {
    ...spanOf(workout),
    date,
    source,
    sport,
    sourceLoad,
    distanceM,
    load: value === null ? null : round(value),
    loadEstimated: value === null ? null : !exact,
    zoneMin: zones && roundZones(zones),
    avgHr: workout.avgHr ?? (usable ? round(meanHeartRate(bouts)) : null),
    maxHr: workout.maxHr ?? (usable ? (bouts.at(-1)?.[0] ?? null) : null),
  };
}
