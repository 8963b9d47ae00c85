import { estimateLoad, load, loadTarget, maxHeartRate, zoneMinutes } from './index.js';

const range = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => from + i);

test('Load follows the training impulse', () => {
  expect(load([[150, 60]], 190)).toBeCloseTo(100.44);
  expect(
    load(
      [
        [120, 30],
        [180, 30],
      ],
      190,
    ),
  ).toBeCloseTo(125.79);
});

test('Load is never negative, and stops growing at max heart rate', () => {
  expect(load([[45, 60]], 190)).toBe(0);
  expect(load([[240, 10]], 190)).toBe(load([[190, 10]], 190));
});

test('a zone includes its lower bound, and the last has no upper one', () => {
  expect(
    zoneMinutes(
      [
        [94, 1],
        [95, 2],
        [114, 3],
        [133, 4],
        [170, 5],
        [171, 6],
        [220, 7],
      ],
      190,
    ),
  ).toEqual([2, 3, 4, 5, 13]);
});

test('an estimate takes its level from the average and its shape from the zones', () => {
  const estimate = (avgHr, zoneMin) => estimateLoad({ minutes: 60, avgHr, zoneMin }, 190);
  expect(estimate(150, null)).toBeCloseTo(100.44);
  expect(estimate(150, [60, 0, 0, 0, 0])).toBeCloseTo(100.44);
  expect(estimate(150, [0, 30, 0, 0, 30])).toBeCloseTo(
    load(
      [
        [121.5, 30],
        [178.5, 30],
      ],
      190,
    ),
  );
  expect(estimate(null, [0, 0, 60, 0, 0])).toBeCloseTo(load([[142.5, 60]], 190));
  expect(estimate(null, [0, 0, 0, 0, 0])).toBeNull();
});

test("max heart rate is the person's own, else by age, else 190, in steps of 5", () => {
  expect(maxHeartRate({ maxHr: 197, birthYear: 1950 }, 2026)).toBe(195);
  expect(maxHeartRate({ maxHr: null, birthYear: 1986 }, 2026)).toBe(180);
  expect(maxHeartRate({ maxHr: null, birthYear: null }, 2026)).toBe(190);
});

test('max heart rate stays within 5 bpm of 208 less 0.7 a year', () => {
  for (const birthYear of range(1930, 2005)) {
    for (const year of range(2010, 2050)) {
      expect(Math.abs(maxHeartRate({ maxHr: null, birthYear }, year) - (208 - 0.7 * (year - birthYear)))).toBeLessThan(
        5.01,
      );
    }
  }
});

test('thirty years of max heart rates leave at least seven years of birth possible', () => {
  const trail = (birthYear) =>
    range(2010, 2040)
      .map((year) => maxHeartRate({ maxHr: null, birthYear }, year))
      .join();
  const trails = range(1920, 2020).map(trail);
  for (const birthYear of range(1930, 2010)) {
    expect(trails.filter((other) => other === trail(birthYear)).length).toBeGreaterThanOrEqual(7);
  }
});

test('the target tells only which third Recovery is in', () => {
  expect([33, 34, null, 67].map((score) => loadTarget(100, score))).toEqual([
    { low: 45, high: 75 },
    { low: 75, high: 125 },
    { low: 75, high: 125 },
    { low: 100, high: 165 },
  ]);
  expect(new Set(range(0, 100).map((score) => loadTarget(100, score).high)).size).toBe(3);
});
