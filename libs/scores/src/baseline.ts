export interface BaselineRule {
  /** A value's weight halves with every so many later values. */
  halfLife: number;
  /** How many values it takes to know the usual one. */
  minCount: number;
  /** The least spread, so that a very steady week does not make a small change look large. */
  minSpread: number;
  /** Averages logarithms, for a measure that varies by ratios. `minSpread` is then a logarithm too. */
  logarithmic?: boolean;
}

/** After this many days without a value, the old ones no longer describe the person. */
const STALE_AFTER_DAYS = 60;

const nightly = { halfLife: 7, minCount: 4 };

export const BASELINE_RULES = {
  hrv: { ...nightly, minSpread: 0.1, logarithmic: true },
  heartRate: { ...nightly, minSpread: 1.5 },
  breathingRate: { ...nightly, minSpread: 0.3 },
  skinTemp: { ...nightly, minSpread: 0.3 },
  asleep: { ...nightly, minSpread: 20 },
  load: { halfLife: 14, minCount: 7, minSpread: 0 },
} satisfies Record<string, BaselineRule>;

export interface Usual {
  usual: number;
  /** One spread either side of the usual value. */
  low: number;
  high: number;
  count: number;
  /** How many spreads a value lies above the usual one. */
  z(value: number): number;
}

export type SavedBaseline = [count: number, weight: number, mean: number, squares: number, lastDay: number];

/** An exponentially weighted mean and spread. They are divided by the weights' sum, so the start has no bias. */
export class Baseline {
  private count = 0;
  private weight = 0;
  private mean = 0;
  private squares = 0;
  private lastDay = -Infinity;

  constructor(
    private readonly rule: BaselineRule,
    saved?: SavedBaseline,
  ) {
    if (saved) [this.count, this.weight, this.mean, this.squares, this.lastDay] = saved;
  }

  save(): SavedBaseline {
    return [this.count, this.weight, this.mean, this.squares, this.lastDay];
  }

  /** `day` counts days from any fixed date, and must not go back. */
  add(day: number, value: number): void {
    if (this.isStale(day)) this.count = this.weight = this.mean = this.squares = 0;
    const decay = 0.5 ** (1 / this.rule.halfLife);
    const scaled = this.scale(value);
    const distance = scaled - this.mean;
    this.weight = this.weight * decay + 1;
    this.mean += distance / this.weight;
    this.squares = this.squares * decay + distance * (scaled - this.mean);
    this.count++;
    this.lastDay = day;
  }

  /** What the values so far make usual on a day, or null while that is being learnt. */
  on(day: number): Usual | null {
    if (this.count < this.rule.minCount || this.isStale(day)) return null;
    const { mean, count } = this;
    const spread = Math.max(this.rule.minSpread, Math.sqrt(Math.max(0, this.squares) / this.weight));
    const unscale = this.rule.logarithmic ? Math.exp : Number;
    return {
      usual: unscale(mean),
      low: unscale(mean - spread),
      high: unscale(mean + spread),
      count,
      z: (value) => (this.scale(value) - mean) / spread,
    };
  }

  /** What was usual before a day's value, which is then learnt. A missing value teaches nothing. */
  advance(day: number, value: number | null): Usual | null {
    const before = this.on(day);
    if (value !== null) this.add(day, value);
    return before;
  }

  private isStale(day: number): boolean {
    return day - this.lastDay > STALE_AFTER_DAYS;
  }

  private scale(value: number): number {
    return this.rule.logarithmic ? Math.log(value) : value;
  }
}
