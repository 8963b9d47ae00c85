import { DAY, type MorningRecord, type Source, type Vitals, type WorkoutRecord } from '@keely/history';
import { isWithin, RANGES } from './rows/numbers.js';
import { NO_VITALS } from './rows/records.js';
import { isPlausible, isPlausibleSpan } from './sample-packer.js';
import { dateAt, type OffsetAt } from './rows/zones.js';

/** A longer one was left running by mistake. */
const LONGEST_WORKOUT_MS = 7 * DAY;
const FASTEST_M_PER_S = 100;

export interface Device {
  source: Source;
  device: string | null;
}

export interface WorkoutFigures extends Partial<
  Pick<WorkoutRecord, 'activeMin' | 'avgHr' | 'maxHr' | 'zoneMin' | 'distanceM' | 'sourceLoad'>
> {
  sport: string;
  start: number;
  end: number;
}

/** Null if the times are implausible. An implausible figure, such as a pulse or distance of 0, was not measured. */
export function measuredWorkout(origin: Device, figures: WorkoutFigures, offsetAt: OffsetAt): WorkoutRecord | null {
  const { sport, start, end } = figures;
  if (!isPlausibleSpan(start, end, LONGEST_WORKOUT_MS) || start === end) return null;
  const seconds = (end - start) / 1000;
  const activeMin = positiveUpTo(figures.activeMin, Infinity);
  return {
    kind: 'workout',
    source: origin.source,
    device: origin.device,
    date: dateAt(start, offsetAt),
    sport,
    start,
    end,
    startOffsetMin: offsetAt(start),
    endOffsetMin: offsetAt(end),
    activeMin: activeMin === null ? null : Math.min(activeMin, seconds / 60),
    avgHr: pulse(figures.avgHr),
    maxHr: pulse(figures.maxHr),
    zoneMin: figures.zoneMin ?? null,
    distanceM: positiveUpTo(figures.distanceM, seconds * FASTEST_M_PER_S),
    sourceLoad: positiveUpTo(figures.sourceLoad, 10_000),
  };
}

export function measuredMorning(origin: Device, date: string, vitals: Partial<Vitals>): MorningRecord {
  return { kind: 'morning', source: origin.source, device: origin.device, date, ...NO_VITALS, ...vitals };
}

export function isPlausibleRestingHr(bpm: number): boolean {
  return isWithin(bpm, RANGES.restingHr);
}

export function isPlausibleHeight(cm: number): boolean {
  return cm >= 50 && cm <= 260;
}

export function isPlausibleWeight(kg: number): boolean {
  return kg >= 15 && kg <= 500;
}

function pulse(bpm: number | null | undefined): number | null {
  return typeof bpm === 'number' && isPlausible('heart_rate', bpm) ? bpm : null;
}

function positiveUpTo(value: number | null | undefined, limit: number): number | null {
  return typeof value === 'number' && value > 0 && value <= limit ? value : null;
}
