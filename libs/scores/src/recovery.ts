import { clamp, round, sum } from './arithmetic.js';

export type DriverName = 'hrv' | 'resting_hr' | 'sleep' | 'breathing_rate' | 'skin_temp';

/** `base` plus the drivers' points is exactly `score`. */
export interface Recovery {
  score: number;
  base: number;
  drivers: { name: DriverName; points: number }[];
}

/** Z-scores against the person's normals. Null is not measured, or still being learnt. */
export interface Morning {
  hrvZ: number | null;
  restingHrZ: number | null;
  breathingRateZ: number | null;
  skinTempZ: number | null;
  asleepMin: number | null;
}

const BASE = 58;
const STEEPNESS = 1.5;
const RESTING_HR_WEIGHT = 0.3;
const SLEEP_WEIGHT = 0.07;
const WARNING_WEIGHT = 0.1;
/** The same for everyone: the person's own goal could be worked out from the sleep driver. */
const FULL_SLEEP_MIN = 480;

/** Levels off, since a freak reading is often the sensor's; twice as late on the bad side, which says more. */
function heartEvidence(z: number): number {
  const limit = z < 0 ? 2 : 1;
  return limit * Math.tanh(z / limit);
}

/** Zero at seven hours. Each further hour lost costs more than the one before. */
function sleepEvidence(asleepMin: number): number {
  return 1 - (Math.max(0, FULL_SLEEP_MIN - asleepMin) / 60) ** 2;
}

/** Only a rise beyond the usual range says anything. */
function warningEvidence(z: number): number {
  return -clamp(z - 1, 0, 4);
}

function logistic(evidence: number): number {
  return 100 / (1 + (100 / BASE - 1) * Math.exp(-STEEPNESS * evidence));
}

/** Whole numbers near `shares` that add up to `total`, by largest remainder. */
function apportion(shares: number[], total: number): number[] {
  const points = shares.map(Math.floor);
  const byRemainder = shares.map((share, i) => ({ i, remainder: share - Math.floor(share) }));
  byRemainder.sort((a, b) => b.remainder - a.remainder);
  const raised = new Set(byRemainder.slice(0, total - sum(points)).map(({ i }) => i));
  return points.map((value, i) => value + (raised.has(i) ? 1 : 0));
}

/** Null unless the heart says something: sleep alone is not Recovery. */
export function recovery(morning: Morning): Recovery | null {
  const { hrvZ, restingHrZ, breathingRateZ, skinTempZ, asleepMin } = morning;
  if (hrvZ === null && restingHrZ === null) return null;

  const terms: [DriverName, number][] = [];
  if (hrvZ !== null) terms.push(['hrv', heartEvidence(hrvZ)]);
  if (restingHrZ !== null) {
    terms.push(['resting_hr', (hrvZ === null ? 1 : RESTING_HR_WEIGHT) * heartEvidence(-restingHrZ)]);
  }
  if (asleepMin !== null) terms.push(['sleep', SLEEP_WEIGHT * sleepEvidence(asleepMin)]);
  if (breathingRateZ !== null) terms.push(['breathing_rate', WARNING_WEIGHT * warningEvidence(breathingRateZ)]);
  if (skinTempZ !== null) terms.push(['skin_temp', WARNING_WEIGHT * warningEvidence(skinTempZ)]);

  const evidence = sum(terms.map(([, term]) => term));
  const exact = logistic(evidence);
  // Where the terms cancel, the slope of the chord becomes that of the tangent.
  const slope = Math.abs(evidence) < 1e-6 ? STEEPNESS * BASE * (1 - BASE / 100) : (exact - BASE) / evidence;
  const score = round(exact);
  const points = apportion(
    terms.map(([, term]) => term * slope),
    score - BASE,
  );
  return { score, base: BASE, drivers: terms.map(([name], i) => ({ name, points: points[i] ?? 0 })) };
}
