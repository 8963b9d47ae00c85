import { clamp, roundToStep, sum } from './arithmetic.js';

/** Minutes in five heart-rate zones, the easiest first. */
export type ZoneMinutes = [number, number, number, number, number];

/** Some minutes spent at one heart rate. */
export type Bout = readonly [bpm: number, minutes: number];

/** The same for everyone: a person's own resting rate belongs to their nights, and Load would give it away. */
const RESTING_HR = 60;
const UNKNOWN_MAX_HR = 190;
const LOWEST_MAX_HR = 100;
const EFFORT_RESERVE = 0.4;
const AGE_REFERENCE_YEAR = 2026;

/**
 * The max heart rate that every formula uses in a year, always a multiple of 5. Everyone's estimate steps down in the
 * same years, as a step on the person's own schedule would give away their year of birth.
 */
export function maxHeartRate(person: { maxHr: number | null; birthYear: number | null }, year: number): number {
  if (person.maxHr !== null) return Math.max(LOWEST_MAX_HR, roundToStep(person.maxHr, 5));
  if (person.birthYear === null) return UNKNOWN_MAX_HR;
  const inReferenceYear = roundToStep(208 - 0.7 * (AGE_REFERENCE_YEAR - person.birthYear), 5);
  return Math.max(LOWEST_MAX_HR, inReferenceYear - roundToStep(0.7 * (year - AGE_REFERENCE_YEAR), 5));
}

function reserveShare(bpm: number, maxHr: number): number {
  return clamp((bpm - RESTING_HR) / (maxHr - RESTING_HR), 0, 1);
}

/** Whether a heart rate outside a workout is high enough to count as Load. */
export function isEffort(bpm: number, maxHr: number): boolean {
  return reserveShare(bpm, maxHr) >= EFFORT_RESERVE;
}

/** Banister's training impulse, with one curve for everyone. */
export function load(bouts: readonly Bout[], maxHr: number): number {
  return sum(
    bouts.map(([bpm, minutes]) => {
      const share = reserveShare(bpm, maxHr);
      return minutes * share * 0.64 * Math.exp(1.92 * share);
    }),
  );
}

export function totalMinutes(bouts: readonly Bout[]): number {
  return sum(bouts.map(([, minutes]) => minutes));
}

export function meanHeartRate(bouts: readonly Bout[]): number {
  return sum(bouts.map(([bpm, minutes]) => bpm * minutes)) / totalMinutes(bouts);
}

export function mapZones(minutesIn: (zone: number) => number): ZoneMinutes {
  return [minutesIn(0), minutesIn(1), minutesIn(2), minutesIn(3), minutesIn(4)];
}

/** The zones begin at 50, 60, 70, 80 and 90% of max heart rate. */
export function zoneMinutes(bouts: readonly Bout[], maxHr: number): ZoneMinutes {
  const zoneOf = (bpm: number): number => Math.min(4, Math.floor((10 * bpm) / maxHr) - 5);
  return mapZones((zone) => totalMinutes(bouts.filter(([bpm]) => zoneOf(bpm) === zone)));
}

/**
 * Load from a maker's summary. The zones give the shape of the effort and the average its level, since makers draw
 * their zones in different places.
 */
export function estimateLoad(
  summary: { minutes: number; avgHr: number | null; zoneMin: ZoneMinutes | null },
  maxHr: number,
): number | null {
  const { minutes, avgHr, zoneMin } = summary;
  if (zoneMin === null || sum(zoneMin) <= 0) return avgHr === null ? null : load([[avgHr, minutes]], maxHr);
  const belowZones = Math.max(0, minutes - sum(zoneMin));
  const bouts = [belowZones, ...zoneMin].map((time, i): Bout => [maxHr * (0.45 + 0.1 * i), time]);
  const shift = avgHr === null ? 0 : avgHr - meanHeartRate(bouts);
  return load(
    bouts.map(([bpm, time]) => [bpm + shift, time]),
    maxHr,
  );
}

/** A band around the usual Load. Recovery moves it in three steps only, so that it does not give the score away. */
export function loadTarget(usualLoad: number, recoveryScore: number | null): { low: number; high: number } {
  const score = recoveryScore ?? 50;
  const middle = usualLoad * (score < 34 ? 0.6 : score < 67 ? 1 : 1.3);
  const low = roundToStep(0.75 * middle, 5);
  return { low, high: Math.max(low + 10, roundToStep(1.25 * middle, 5)) };
}
