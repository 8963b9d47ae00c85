import { addDays, utcMidnight, type DayFigures, type Night, type Workout } from '@keely/history';
import { Baseline, BASELINE_RULES, type BaselineRule } from '@keely/scores';
import type { Point } from '../charts/series.js';
import type { Show } from '../frame/show.js';

/** A day as the API gives it to the person. */
export interface Day {
  date: string;
  nights: Night | null;
  days: DayFigures | null;
  workouts: Workout[];
}

export interface Measure {
  label: string;
  unit: string;
  tone: string;
  /** The tone of one value's mark, if that depends on the value. */
  toneOf?: (value: number) => string;
  read(day: Day): number | null | undefined;
  /** How its normal range is learnt. Load has a target instead. */
  rule?: BaselineRule;
  /** Two devices or methods do not read alike, so each has a normal of its own. */
  seriesOf?(day: Day): string;
  /** From the API's unit to the one shown. */
  factor?: number;
  text(value: number): string;
  /** The least and the most that it can be. */
  limits?: [number] | [number, number];
  bars?: boolean;
}

/** By then a value weighs under 1% of the newest, so earlier ones need not be fetched. */
export const LEARNING_DAYS = 60;

const DAY_MS = 86_400_000;

export const recoveryLevel = (score: number): string => (score < 34 ? 'low' : score < 67 ? 'moderate' : 'high');

const spreadOf = (minSpread: number): BaselineRule => ({ ...BASELINE_RULES.asleep, minSpread });
const bySource = ({ nights }: Day): string => nights!.source;

type MeasureName =
  | 'recovery'
  | 'hrv'
  | 'resting_hr'
  | 'sleep'
  | 'load'
  | 'stress'
  | 'steps'
  | 'regularity'
  | 'breathing_rate'
  | 'skin_temp';

/** In the order of the Trends page. Those that move Recovery have its drivers' names. */
export function measuresFor(show: Show): Record<MeasureName, Measure> {
  const inUnit = (unit: string, digits = 0): Pick<Measure, 'unit' | 'text'> => ({
    unit,
    text: (value) => `${show.number(value, digits)} ${unit}`,
  });
  const bare = (unit: string): Pick<Measure, 'unit' | 'text'> => ({ unit, text: (value) => show.number(value) });
  const degrees = show.imperial ? '°F' : '°C';
  return {
    recovery: {
      label: 'Recovery',
      ...bare('Score, 0 to 100'),
      tone: 'neutral',
      toneOf: recoveryLevel,
      bars: true,
      read: ({ nights }) => nights?.recovery?.score,
      rule: spreadOf(5),
      limits: [0, 100],
    },
    hrv: {
      label: 'HRV',
      ...inUnit('ms'),
      tone: 'heart',
      read: ({ nights }) => nights?.hrv_ms,
      rule: BASELINE_RULES.hrv,
      seriesOf: (day) => `${bySource(day)} ${day.nights!.hrv_method}`,
    },
    resting_hr: {
      label: 'Resting heart rate',
      ...inUnit('bpm'),
      tone: 'heart',
      read: ({ nights }) => nights?.resting_hr,
      rule: BASELINE_RULES.heartRate,
      seriesOf: bySource,
    },
    sleep: {
      label: 'Sleep',
      unit: 'Hours asleep',
      text: (hours) => show.minutes(hours * 60),
      factor: 1 / 60,
      tone: 'rem',
      read: ({ nights }) => nights?.sleep.asleep_min,
      rule: BASELINE_RULES.asleep,
    },
    load: {
      label: 'Load',
      ...bare('Load points'),
      tone: 'load',
      read: ({ days }) => days?.load,
      limits: [0],
      bars: true,
    },
    stress: {
      label: 'Stress by day',
      ...bare('Level, 0 to 100'),
      tone: 'stress',
      read: ({ days }) => days?.stress?.day,
      rule: spreadOf(3),
      limits: [0, 100],
    },
    steps: {
      label: 'Steps',
      ...bare('Steps a day'),
      tone: 'load',
      read: ({ days }) => days?.steps,
      rule: spreadOf(500),
      limits: [0],
      bars: true,
    },
    regularity: {
      label: 'Sleep regularity',
      ...bare('Index, up to 100'),
      tone: 'rem',
      read: ({ nights }) => nights?.sleep.regularity,
      rule: spreadOf(2),
    },
    breathing_rate: {
      label: 'Breathing rate',
      ...inUnit('/min', 1),
      unit: 'Breaths a minute',
      tone: 'heart',
      read: ({ nights }) => nights?.breathing_rate,
      rule: BASELINE_RULES.breathingRate,
      seriesOf: bySource,
    },
    skin_temp: {
      label: 'Skin temperature',
      unit: `${degrees} from your usual`,
      text: (value) => `${show.signed(value, 1)} ${degrees}`,
      factor: show.imperial ? 1.8 : 1,
      tone: 'heart',
      read: ({ nights }) => nights?.skin_temp_delta_c,
      rule: BASELINE_RULES.skinTemp,
      seriesOf: bySource,
    },
  };
}

/** "56 to 71 ms": a unit that both ends share is said once. */
export const rangeText = ({ text }: Measure, { low, high }: { low: number; high: number }): string =>
  `${text(low)} to ${text(high)}`.replace(/^(\S+) (\S+) to (\S+) \2$/, '$1 to $3 $2');

/** The `count` dates that end on `last`, oldest first. */
export const datesUpTo = (last: string, count: number): string[] =>
  Array.from({ length: count }, (_, index) => addDays(last, index + 1 - count));

/** Whether more than one device or method measured it on these days. */
export function isMixed(measure: Measure, days: Day[]): boolean {
  const measured = days.filter((day) => typeof measure.read(day) === 'number');
  return new Set(measured.map((day) => measure.seriesOf?.(day))).size > 1;
}

/** A point for each date, with the range that was normal before it. `days` are newest first, as the API lists them. */
export function pointsOf(measure: Measure, days: Day[], dates: string[]): Point[] {
  const { rule, factor = 1, limits: [least = -Infinity, most = Infinity] = [] } = measure;
  const baselines = new Map<string, Baseline>();
  const measured = new Map<string, Pick<Point, 'value' | 'range'>>();
  for (const day of [...days].reverse()) {
    const value = measure.read(day) ?? null;
    if (value === null) continue;
    const series = measure.seriesOf?.(day) ?? '';
    if (rule && !baselines.has(series)) baselines.set(series, new Baseline(rule));
    const range = rule ? baselines.get(series)!.advance(utcMidnight(day.date) / DAY_MS, value) : day.days?.load_target;
    measured.set(day.date, {
      value: value * factor,
      range: range ? { low: Math.max(least, range.low) * factor, high: Math.min(most, range.high) * factor } : null,
    });
  }
  return dates.map((date) => ({ date, days: 1, value: null, range: null, ...measured.get(date) }));
}
