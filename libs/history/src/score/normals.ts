import { Baseline, BASELINE_RULES, round, type BaselineRule, type Usual } from '@keely/scores';
import type { Normal } from '../figures.js';
import type { Reading } from '../merge/vitals.js';

/** One measure's baselines: one for each series, since two devices or methods do not read alike. */
export class MeasureNormals {
  private readonly baselines = new Map<string, Baseline>();
  private latest: Baseline | undefined;

  constructor(
    private readonly rule: BaselineRule,
    private readonly decimals: number,
  ) {}

  /** How a reading stands against the earlier ones of its series, which then learns it. Null while it is learning. */
  advance(day: number, reading: Reading | null): (Pick<Usual, 'usual'> & { z: number }) | null {
    if (!reading) return null;
    this.latest = this.baselines.get(reading.series) ?? new Baseline(this.rule);
    this.baselines.set(reading.series, this.latest);
    const before = this.latest.advance(day, reading.value);
    return before && { usual: before.usual, z: before.z(reading.value) };
  }

  /** The normal of the series that was read last. */
  on(day: number): Normal | null {
    const normal = this.latest?.on(day);
    if (!normal) return null;
    const shown = (value: number): number => round(value, this.decimals);
    return { usual: shown(normal.usual), low: shown(normal.low), high: shown(normal.high), nights: normal.count };
  }
}

export class NightNormals {
  readonly hrv = new MeasureNormals(BASELINE_RULES.hrv, 1);
  readonly restingHr = new MeasureNormals(BASELINE_RULES.heartRate, 1);
  readonly breathingRate = new MeasureNormals(BASELINE_RULES.breathingRate, 1);
  readonly skinTemp = new MeasureNormals(BASELINE_RULES.skinTemp, 2);
  readonly skinTempDelta = new MeasureNormals(BASELINE_RULES.skinTemp, 2);
  readonly asleep = new MeasureNormals(BASELINE_RULES.asleep, 0);
}
