import { clamp, mean, roundToStep, sum } from './arithmetic.js';

const DEFAULT_GOAL_MIN = 480;
/** The goal and naps belong to other scopes than a night's need does, so they only enter it in steps this large. */
const COARSE_STEP_MIN = 30;
const MAX_NAP_CREDIT_MIN = 60;
const MAX_DEBT_MIN = 120;
const DEBT_KEPT_EACH_DAY = 0.5;
const SHORTFALL_OWED = 0.25;

export type SavedLedger = [debtMin: number, lastDay: number];

/** Works out each night's need from the nights before it: the goal, plus debt, less naps. */
export class SleepLedger {
  private readonly goalMin: number;
  private debtMin = 0;
  private lastDay = -Infinity;

  constructor(goalMin: number | null, saved?: SavedLedger) {
    this.goalMin = roundToStep(goalMin ?? DEFAULT_GOAL_MIN, COARSE_STEP_MIN);
    if (saved) [this.debtMin, this.lastDay] = saved;
  }

  save(): SavedLedger {
    return [this.debtMin, this.lastDay];
  }

  /** The need going into a night, after `napMin` of naps since the last one. Then books what was slept. */
  advance(day: number, napMin: number, asleepMin: number | null): number {
    const owed = this.debtMin * DEBT_KEPT_EACH_DAY ** (day - this.lastDay - 1);
    const wanted = Math.max(0, this.goalMin - Math.min(MAX_NAP_CREDIT_MIN, roundToStep(napMin, COARSE_STEP_MIN)));
    const shortfall = asleepMin === null ? 0 : wanted - asleepMin;
    this.debtMin = clamp(DEBT_KEPT_EACH_DAY * owed + SHORTFALL_OWED * shortfall, 0, MAX_DEBT_MIN);
    this.lastDay = day;
    return roundToStep(wanted + owed, 5);
  }
}

/** One date's sleeps, which do not overlap, in minutes on the local clock from that date's midnight. */
export type SleepTimes = readonly (readonly [from: number, to: number])[];

function minutesDiffering(a: SleepTimes, b: SleepTimes): number {
  const length = (times: SleepTimes): number => sum(times.map(([from, to]) => to - from));
  const shared = a.flatMap(([from, to]) =>
    b.map((other) => Math.max(0, Math.min(to, other[1]) - Math.max(from, other[0]))),
  );
  return clamp(length(a) + length(b) - 2 * sum(shared), 0, 1440);
}

/** The Sleep Regularity Index, from -100 to 100, over pairs of consecutive dates. */
export function regularity(pairs: readonly (readonly [SleepTimes, SleepTimes])[]): number {
  return 200 * (1 - mean(pairs.map(([a, b]) => minutesDiffering(a, b))) / 1440) - 100;
}
