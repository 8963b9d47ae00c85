import fc from 'fast-check';
import { Baseline, BASELINE_RULES, recovery, sum } from './index.js';

const usual = { hrvZ: 0, restingHrZ: 0, breathingRateZ: 0, skinTempZ: 0, asleepMin: 420 };
const z = fc.double({ min: -30, max: 30, noNaN: true });
const mornings = fc.record({
  hrvZ: z,
  restingHrZ: fc.option(z),
  breathingRateZ: fc.option(z),
  skinTempZ: fc.option(z),
  asleepMin: fc.option(fc.integer({ min: 1, max: 900 })),
});
const runs = { seed: 1, numRuns: 2000 };

describe('Recovery', () => {
  test('a usual morning scores the base, and nothing moved it', () => {
    expect(recovery(usual)).toMatchObject({ score: 58, base: 58 });
    expect(recovery(usual).drivers.map(({ points }) => points)).toEqual([0, 0, 0, 0, 0]);
  });

  test('HRV one spread down after six hours of sleep scores 20', () => {
    // Evidence -2 tanh(0.5) - 0.21 = -1.134, through the logistic 20.1.
    expect(recovery({ ...usual, hrvZ: -1, asleepMin: 360, breathingRateZ: null, skinTempZ: null })).toEqual({
      score: 20,
      base: 58,
      drivers: [
        { name: 'hrv', points: -31 },
        { name: 'resting_hr', points: 0 },
        { name: 'sleep', points: -7 },
      ],
    });
  });

  test('whole points add up exactly to a score from 0 to 100', () => {
    fc.assert(
      fc.property(mornings, (morning) => {
        const { score, base, drivers } = recovery(morning);
        const points = drivers.map((driver) => driver.points);
        return base + sum(points) === score && points.every(Number.isInteger) && score >= 0 && score <= 100;
      }),
      runs,
    );
  });

  test('drivers that cancel still show', () => {
    const { score, drivers } = recovery({ ...usual, hrvZ: Math.atanh(0.56), asleepMin: 300 });
    expect(score).toBe(58);
    expect(drivers.filter(({ points }) => points !== 0)).toEqual([
      { name: 'hrv', points: 20 },
      { name: 'sleep', points: -20 },
    ]);
  });

  test('higher HRV never lowers the score, and HRV above normal never costs points', () => {
    fc.assert(
      fc.property(mornings, fc.double({ min: 0, max: 5, noNaN: true }), (morning, rise) => {
        const { score, drivers } = recovery(morning);
        return (
          recovery({ ...morning, hrvZ: morning.hrvZ + rise }).score >= score && drivers[0].points * morning.hrvZ >= 0
        );
      }),
      runs,
    );
  });

  test('resting heart rate stands in for a missing HRV, and sleep alone gives no score', () => {
    expect(recovery({ ...usual, hrvZ: null, restingHrZ: 1 }).score).toBe(recovery({ ...usual, hrvZ: -1 }).score);
    expect(recovery({ ...usual, hrvZ: null, restingHrZ: null })).toBeNull();
  });

  test('fast breathing and warm skin cost points, and their opposites earn none', () => {
    expect(recovery({ ...usual, breathingRateZ: 3, skinTempZ: 3 }).score).toBe(43);
    expect(recovery({ ...usual, breathingRateZ: -3, skinTempZ: -3 }).score).toBe(58);
  });
});

describe('a baseline', () => {
  const learn = (values, rule = BASELINE_RULES.heartRate) => {
    const baseline = new Baseline(rule);
    values.forEach((value, day) => baseline.advance(day, value));
    return baseline;
  };

  test('needs four values, and a missing one is not among them', () => {
    expect(learn([50, null, 50, 50]).on(4)).toBeNull();
    expect(learn([50, null, 50, 50, 50]).on(5)).toMatchObject({ usual: 50, low: 48.5, high: 51.5, count: 4 });
  });

  test('is the weighted mean and spread, with weights that halve every seven values', () => {
    fc.assert(
      fc.property(fc.array(fc.integer({ min: 40, max: 90 }), { minLength: 4, maxLength: 50 }), (values) => {
        const weights = values.map((_, i) => 0.5 ** ((values.length - i) / 7));
        const average = (items) => sum(items.map((item, i) => item * weights[i])) / sum(weights);
        const spread = Math.sqrt(average(values.map((value) => (value - average(values)) ** 2)));
        const normal = learn(values).on(values.length);
        expect(normal.usual).toBeCloseTo(average(values));
        expect(normal.high - normal.usual).toBeCloseTo(Math.max(1.5, spread));
      }),
      { seed: 2 },
    );
  });

  test('sees a halved and a doubled HRV as equally far from normal', () => {
    const normal = learn([60, 60, 60, 60], BASELINE_RULES.hrv).on(4);
    expect(normal.z(30)).toBeCloseTo(-normal.z(120));
  });

  test('starts again after two months without a value', () => {
    const baseline = learn([50, 50, 50, 50]);
    expect(baseline.on(63)).not.toBeNull();
    expect([64, 65, 66, 67].map((day) => baseline.advance(day, 70))).toEqual([null, null, null, null]);
    expect(baseline.on(68).usual).toBe(70);
  });
});
