import { appleQuantity, appleXml } from '@keely/testing';
import { historyOf, imported } from '../upload/upload.fixture.js';
import { isHealthAutoExport, readHealthAutoExport } from './health-auto-export.js';

const time = (clock: string, day = 14) => `2026-01-${day} ${clock}:00 +0000`;
const metric = (name: string, units: string, ...data: object[]) => ({ name, units, data });
const read = (data: object) => imported(JSON.stringify({ data }), 'post.json');
const steps = (...points: [date: string, qty: number][]) =>
  read({ metrics: [metric('step_count', 'count', ...points.map(([date, qty]) => ({ date, qty, source: 'Watch' })))] });
const night = { date: time('00:00'), sleepStart: time('23:00', 13), sleepEnd: time('07:00') };
const staged = metric('sleep_analysis', 'hr', { ...night, asleep: 0, core: 4, deep: 1.5, rem: 2, awake: 0.5 });

test('a post is told from a band’s by its data object, which may be empty', () => {
  expect([{ data: {} }, { data: [] }, { samples: [] }, null].map(isHealthAutoExport)).toEqual([
    true,
    false,
    false,
    false,
  ]);
  expect(readHealthAutoExport({ data: {} }, 'UTC')).toEqual({ records: [], skipped: [] });
});

test('a summed night takes its vitals from the readings within it', async () => {
  const result = await read({
    metrics: [
      staged,
      metric('heart_rate_variability', 'ms', { date: time('03:12'), qty: 48 }, { date: time('15:12'), qty: 90 }),
      metric('resting_heart_rate', 'count/min', { date: time('00:00'), qty: 54 }),
      metric('apple_sleeping_wrist_temperature', 'degF', { date: time('23:01', 13), qty: 95 }),
    ],
  });
  expect(result.source).toBe('health_auto_export');
  expect(historyOf(result).nights).toMatchObject([
    { date: '2026-01-14', hrv_ms: 48, resting_hr: 54, skin_temp_c: 35, sleep: { asleep_min: 450, deep_min: 90 } },
  ]);
});

test('a day’s mean HRV stands in for the night that ended that morning', async () => {
  const result = await read({
    metrics: [staged, metric('heart_rate_variability', 'ms', { date: time('00:00'), qty: 52 })],
  });
  expect(historyOf(result).nights).toMatchObject([{ hrv_ms: 52, hrv_method: 'sdnn' }]);
});

test('pieces of sleep are joined, unless a stage’s name is not known', async () => {
  const pieces = (last: string) => [
    metric(
      'sleep_analysis',
      'hr',
      { startDate: time('00:00'), endDate: time('04:00'), value: 'Core' },
      { startDate: time('04:00'), endDate: time('06:00'), value: last },
    ),
  ];
  expect(historyOf(await read({ metrics: pieces('REM') })).nights).toMatchObject([{ sleep: { asleep_min: 360 } }]);
  expect(historyOf(await read({ metrics: pieces('Tief') })).nights).toMatchObject([{ sleep: { deep_min: 120 } }]);
  await expect(read({ metrics: pieces('Syvä') })).rejects.toThrow(/name is not known/);
});

test('a later post finishes an hour or a day, instead of adding to it', async () => {
  const hours = [await steps([time('09:00'), 300]), await steps([time('09:00'), 800], [time('10:00'), 200])];
  expect(historyOf(...hours).days).toMatchObject([{ steps: 1000 }]);
  const days = [await steps([time('00:00'), 3000]), await steps([time('00:00'), 9000], [time('00:00', 15), 40])];
  expect(historyOf(...days).days).toMatchObject([{ steps: 9000 }, { steps: 40 }]);
});

test('steps that also came in an Apple export count once', async () => {
  const walk = appleQuantity('StepCount', 150, 'count', { start: time('09:01'), end: time('09:03') });
  const post = await steps([time('09:01'), 75], [time('09:02'), 75], [time('11:07'), 50]);
  expect(historyOf(await imported(appleXml([walk])), post).days).toMatchObject([{ steps: 200 }]);
});

test('weekly sums are not taken for days', async () => {
  await expect(steps([time('00:00', 12), 60_000], [time('00:00', 19), 70_000])).rejects.toThrow(/grouped by week/);
});

test('a workout gives its sport, distance and pulse, and no route', async () => {
  const workout = {
    name: 'Outdoor Run',
    start: time('17:00'),
    end: time('17:30'),
    distance: { qty: 3, units: 'mi' },
    heartRateData: [
      { date: time('17:01'), Avg: 140, Max: 150 },
      { date: time('17:02'), Avg: 160, Max: 175 },
    ],
    route: [{ latitude: 51.5074, longitude: 0.1 }],
  };
  const result = await read({ workouts: [workout] });
  expect(result.of('workout')).toMatchObject([{ sport: 'running', distanceM: 4828.032, avgHr: 150, maxHr: 175 }]);
  expect(JSON.stringify(result.records)).not.toContain('51.5074');
});

test.each([
  [{ name: 'Outdoor Ausführen' }, 'running'],
  [{ name: 'Innenräume Radfahren' }, 'cycling'],
  [{ name: 'Extérieur\u00a0Course' }, 'running'],
  [{ name: 'Exterior Caminar' }, 'walking'],
  [{ name: "All'aperto Esegui" }, 'running'],
  [{ name: 'Entrenamiento de Fuerza Tradicional' }, 'strength_training'],
  [{ name: 'Ulkona Juoksu', activities: [{ activityType: 'running' }, { activityType: 'running' }] }, 'running'],
  [{ name: 'Triathlon', activities: [{ activityType: 'swimming' }, { activityType: 'cycling' }] }, 'triathlon'],
])('a workout of %j is %s', async (fields, sport) => {
  const result = await read({ workouts: [{ start: time('17:00'), end: time('17:30'), ...fields }] });
  expect(result.of('workout')).toMatchObject([{ sport }]);
});

test('what is not kept or cannot be true is reported by its path', async () => {
  const { skipped } = await read({
    metrics: [staged, metric('active_energy', 'kJ'), metric('heart_rate', 'bpm', { date: time('09:01'), Avg: 900 })],
    workouts: [{ start: time('17:00'), end: time('17:30'), distance: { qty: 3, units: 'leagues' } }],
  });
  expect(skipped).toEqual([
    'post.json, data.metrics[1]: this metric is not one that Keely keeps',
    'post.json, data.metrics[2].data[0]: heart_rate has an implausible value or time',
    'post.json, data.workouts[0].distance: a distance has an unknown unit',
  ]);
});

test.each([
  ['{"data":{"metrics":{}}}', 'data.metrics is not a list'],
  ['{"data":{"metrics":[{"name":"step_count","data":[{"qty":5,"date":"noon"}]}]}}', 'data[0].date is not a time'],
  ['{"data":{"metrics":[{"name":"step_count","data":[{"qty":"lots"}]}]}}', 'data[0].qty is not a number'],
  ['{"data":{"metrics":[{"name":"step_c', 'cut off, or is not valid JSON'],
  [`{"data":{"metrics":[${'{},'.repeat(400_000)}{}]}}`, 'limit of 400000 readings'],
  [`{"data":{"metrics":[${'0,'.repeat(2_000_001)}0]}}`, 'limit of 2000000 values'],
])('bad file %# is refused with its cause', async (content, message) => {
  await expect(imported(content)).rejects.toThrow(message);
});

test.each([{ asleep: 5 }, { asleep: 9 }, { asleep: 5, totalSleep: 12.5 }])(
  'a second app’s account of the same night is not added to the watch’s stages: %j',
  async (totals) => {
    const both = metric('sleep_analysis', 'hr', { ...staged.data[0], ...totals, source: 'Watch|Sleep app' });
    expect(historyOf(await read({ metrics: [both] })).nights).toMatchObject([{ sleep: { asleep_min: 450 } }]);
  },
);
