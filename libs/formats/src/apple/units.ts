export type Dimension = 'per_minute' | 'count' | 'ms' | 'minutes' | 'metres' | 'kg' | 'celsius';

/** HealthKit writes each figure in the unit that the person chose to see. */
const FACTORS: Record<Dimension, Map<string, number>> = {
  per_minute: factors({ 'count/min': 1, bpm: 1, 'count/s': 60, hz: 60 }),
  count: factors({ count: 1, steps: 1 }),
  ms: factors({ ms: 1, s: 1000 }),
  minutes: factors({ min: 1, s: 1 / 60, sec: 1 / 60, hr: 60, h: 60 }),
  metres: factors({ m: 1, cm: 0.01, km: 1000, in: 0.0254, ft: 0.3048, yd: 0.9144, mi: 1609.344 }),
  kg: factors({ kg: 1, g: 0.001, lb: 0.45359237, lbs: 0.45359237, st: 6.35029318 }),
  celsius: factors({ degc: 1, '°c': 1 }),
};

/** Null if the unit is not one of that dimension's: a guess would be wrong data. */
export function convert(value: number, unit: string, dimension: Dimension): number | null {
  const name = unit.trim().toLowerCase();
  const factor = FACTORS[dimension].get(name);
  if (factor === 1) return value;
  if (factor !== undefined) return withoutNoise(value * factor);
  return dimension === 'celsius' && (name === 'degf' || name === '°f') ? withoutNoise((value - 32) / 1.8) : null;
}

function factors(byUnit: Record<string, number>): Map<string, number> {
  return new Map(Object.entries(byUnit));
}

function withoutNoise(value: number): number {
  return Math.round(value * 1e6) / 1e6;
}
