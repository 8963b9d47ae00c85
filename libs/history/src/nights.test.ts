import { buildHistory } from './index.js';
import { may, morning, night, piece, samples, settings, sleep, vitals } from './test-records.js';

const history = (records, changes = {}) => buildHistory(records.flat(2), { ...settings, ...changes });
const each = (count, make) => Array.from({ length: count }, (_, i) => make(i + 1));

describe('sleep', () => {
  test("a phone's time in bed, an app's sleep and a watch's stages are one night", () => {
    const { nights, days } = history([
      piece('Phone', 'in_bed', '2026-05-01T22:30', '2026-05-02T07:00'),
      piece('App', 'asleep', '2026-05-01T23:00', '2026-05-02T06:00'),
      piece('Wrist', 'light', '2026-05-01T23:00', '2026-05-02T03:00'),
      piece('Wrist', 'deep', '2026-05-02T03:00', '2026-05-02T04:00'),
      piece('Wrist', 'rem', '2026-05-02T04:00', '2026-05-02T06:00'),
    ]);
    expect(nights).toMatchObject([
      {
        date: '2026-05-02',
        start: '2026-05-01T23:00:00+00:00',
        end: '2026-05-02T06:00:00+00:00',
        sleep: { asleep_min: 420, light_min: 240, deep_min: 60, rem_min: 120, in_bed_min: 510 },
      },
    ]);
    expect(days).toEqual([]);
  });

  test('one stay in bed around two sleeps counts once', () => {
    const { nights } = history([
      piece('Phone', 'in_bed', '2026-05-01T22:30', '2026-05-02T07:00'),
      piece('Wrist', 'light', '2026-05-01T23:00', '2026-05-02T02:00'),
      piece('Wrist', 'light', '2026-05-02T03:30', '2026-05-02T06:30'),
    ]);
    expect(nights).toMatchObject([{ sleep: { asleep_min: 360, in_bed_min: 510 } }]);
  });

  test('a few minutes in bed are no night, and an hour in bed by day is no nap', () => {
    const { nights, days } = history([
      piece('Phone', 'in_bed', '2026-05-02T02:12', '2026-05-02T02:14'),
      piece('Phone', 'in_bed', '2026-05-02T14:00', '2026-05-02T15:15'),
    ]);
    expect([nights, days]).toEqual([[], []]);
  });

  test('time in bed alone is a night with no time asleep', () => {
    const { nights } = history([piece('Phone', 'in_bed', '2026-05-01T22:30', '2026-05-02T07:00')]);
    expect(nights).toMatchObject([{ sleep: { in_bed_min: 510, asleep_min: null, deep_min: null, awake_min: null } }]);
  });

  test.each([
    ['2026-03-28T23:00+01:00', '2026-03-29T01:00+01:00', '2026-03-29T04:00+02:00', '2026-03-29T07:00+02:00', 420],
    ['2026-10-24T23:00+02:00', '2026-10-25T01:00+02:00', '2026-10-25T04:00+01:00', '2026-10-25T07:00+01:00', 540],
  ])('a night from %s, when the clocks change, has its true length', (a, b, c, d, minutes) => {
    const records = [piece('Watch', 'light', a, b), piece('Watch', 'deep', b, c), piece('Watch', 'rem', c, d)];
    const { nights } = history(records, { timeZone: 'Europe/Berlin' });
    const withSeconds = (time) => `${time.slice(0, 16)}:00${time.slice(16)}`;
    expect(nights).toMatchObject([{ start: withSeconds(a), end: withSeconds(d), sleep: { asleep_min: minutes } }]);
  });

  test('a timeline gives the totals that the maker left out, with wakings on top of the stages', () => {
    const record = night('band', 2);
    const stages = [
      [record.start, record.end, 'light'],
      [record.start + 600_000, record.start + 1_200_000, 'awake'],
    ];
    expect(history([{ ...record, stages, asleepMin: null }]).nights[0].sleep).toMatchObject({
      asleep_min: 470,
      awake_min: 10,
      in_bed_min: 480,
    });
    expect(history([{ ...record, stages, asleepMin: 455 }]).nights[0].sleep.asleep_min).toBe(455);
  });

  test.each([false, null])('a nap whose main flag is %s belongs to the day, not the night', (main) => {
    const { nights, days } = history([
      { ...night('oura', 2), asleepMin: 392 },
      sleep('oura', '2026-05-02T14:00', '2026-05-02T14:48', { main }),
    ]);
    expect(nights).toMatchObject([{ end: '2026-05-02T07:00:00+00:00', sleep: { asleep_min: 392 } }]);
    expect(days[0].naps).toEqual([
      { start: '2026-05-02T14:00:00+00:00', end: '2026-05-02T14:48:00+00:00', asleep_min: 48 },
    ]);
  });

  test('two main sleeps that end on one date are both kept and counted', () => {
    const { nights } = history([
      night('whoop', 2, { hrvMs: 60 }),
      sleep('whoop', '2026-05-02T18:00', '2026-05-02T23:00', { vitals: vitals({ hrvMs: 40 }) }),
    ]);
    expect(nights).toMatchObject([
      { hrv_ms: 60, sleep: { asleep_min: 780 }, sleeps: [{ asleep_min: 480 }, { asleep_min: 300 }] },
    ]);
  });

  test('a night broken by two hours out of bed has no nap', () => {
    const { nights, days } = history([
      piece('Watch', 'asleep', '2026-05-01T23:00', '2026-05-02T01:00'),
      piece('Watch', 'asleep', '2026-05-02T03:00', '2026-05-02T07:00'),
    ]);
    expect(nights).toMatchObject([{ sleep: { asleep_min: 360 } }]);
    expect(days).toEqual([]);
  });

  test("the person's order of sources picks the night, and the other source fills only the vitals that it lacks", () => {
    const records = [
      night('whoop', 2, { hrvMs: 60, breathingRate: 15, sourceRecovery: 70 }),
      { ...night('oura', 2, { hrvMs: 80 }), asleepMin: 400 },
    ];
    expect(history(records).nights).toMatchObject([
      { source: 'whoop', hrv_ms: 60, source_recovery: 70, sleep: { asleep_min: 480 } },
    ]);
    expect(history(records, { sourceOrder: ['oura'] }).nights).toMatchObject([
      { source: 'oura', hrv_ms: 80, breathing_rate: 15, source_recovery: null, sleep: { asleep_min: 400 } },
    ]);
  });

  test('two devices that disagree on the date of waking give one night', () => {
    const { nights } = history([
      sleep('whoop', '2026-05-01T16:00', '2026-05-01T23:50'),
      sleep('oura', '2026-05-01T16:10', '2026-05-02T00:10'),
    ]);
    expect(nights).toMatchObject([{ date: '2026-05-01', source: 'whoop' }]);
  });

  test('a device that stopped after an hour gives way to one that saw the whole night', () => {
    const { nights } = history([sleep('whoop', '2026-05-01T23:00', '2026-05-02T00:10'), night('fitbit', 2)]);
    expect(nights).toMatchObject([{ source: 'fitbit', sleep: { asleep_min: 480 } }]);
  });

  test('need follows the goal and the naps since the last night, and regularity the bedtimes', () => {
    const records = [
      each(4, (day) => night('whoop', day)),
      sleep('whoop', '2026-05-02T14:00', '2026-05-02T14:35', { main: false }),
      sleep('whoop', '2026-05-05T01:00', '2026-05-05T07:00'),
    ];
    const { nights } = history(records, { sleepGoalMin: 450 });
    expect(nights.map((one) => one.sleep.need_min)).toEqual([450, 450, 420, 450, 450]);
    expect(nights.map((one) => one.sleep.regularity)).toEqual([null, null, null, 100, 96]);
  });
});

describe('vitals and normals', () => {
  test("partial mornings add up, and keep the maker's figures as they are", () => {
    const { nights } = history([
      night('fitbit', 2),
      morning('fitbit', may(2), { hrvMs: 26.421 }),
      morning('fitbit', may(2), { skinTempC: 33.08 }),
    ]);
    expect(nights).toMatchObject([{ hrv_ms: 26.421, hrv_method: 'rmssd', skin_temp_c: 33.08, resting_hr: null }]);
  });

  test('an HRV without its sleep is still a night; a resting heart rate is not', () => {
    const { nights } = history([
      morning('fitbit', may(2), { hrvMs: 30 }),
      morning('fitbit', may(3), { restingHr: 60 }),
    ]);
    expect(nights).toMatchObject([{ date: may(2), start: null, hrv_ms: 30, sleep: { asleep_min: null } }]);
  });

  test('an HRV of 0 is not measured, and does not drag the normal down', () => {
    const { nights, normals } = history([55, 0, 55, 55, 55].map((hrvMs, i) => night('oura', i + 1, { hrvMs })));
    expect(nights.map(({ hrv_ms }) => hrv_ms)).toEqual([55, null, 55, 55, 55]);
    expect(normals).toMatchObject({
      date: may(5),
      hrv_method: 'rmssd',
      hrv_ms: { usual: 55, nights: 4 },
      resting_hr: null,
    });
  });

  test('Recovery begins on the fifth night, against the earlier nights alone', () => {
    const { nights } = history(
      [60, 60, 60, 60, 40].map((hrvMs, i) => night('whoop', i + 1, { hrvMs, skinTempC: i < 4 ? 33 : 33.2 })),
    );
    expect(nights.map(({ recovery }) => recovery?.score ?? null)).toEqual([null, null, null, null, 8]);
    expect(nights.map(({ skin_temp_delta_c }) => skin_temp_delta_c)).toEqual([null, null, null, null, 0.2]);
  });

  test("a new device's HRV is learnt again, and the old device's normal is kept", () => {
    const oura = each(30, (day) => night('oura', day, { hrvMs: 135, restingHr: 45 }));
    const switched = [oura, night('whoop', 31, { hrvMs: 90, restingHr: 52 })];
    expect(history(switched).nights.at(-1)).toMatchObject({ hrv_ms: 90, recovery: null });
    expect(history(switched).normals.hrv_ms).toBeNull();
    const back = history([...switched, night('oura', 32, { hrvMs: 135 })]);
    expect(back.nights.at(-1).recovery.drivers[0]).toEqual({ name: 'hrv', points: 0 });
  });

  test("one device's SDNN is not compared with its RMSSD", () => {
    const { nights } = history([
      each(9, (day) => night('band', day, { hrvMs: 60 })),
      night('band', 10, { hrvMs: 30, hrvMethod: 'sdnn' }),
    ]);
    expect(nights.at(-1)).toMatchObject({ hrv_method: 'sdnn', recovery: null });
  });

  test('a month of Apple Watch data has a Recovery, from the HRV taken during sleep', () => {
    const { nights } = history(
      each(30, (day) => [
        piece('Watch', 'light', `${may(day - 1)}T23:00`, `${may(day)}T07:00`),
        ...samples('apple', 'hrv_sdnn', `${may(day - 1)}T23:30`, `${may(day)}T03:00`, [40, 50], 7_200_000),
        ...samples('apple', 'hrv_sdnn', `${may(day)}T12:00`, `${may(day)}T13:00`, [15], 7_200_000),
        morning('apple', may(day), { restingHr: 56 }),
      ]),
    );
    expect(nights).toHaveLength(30);
    expect(nights.at(-1)).toMatchObject({ hrv_ms: 45, hrv_method: 'sdnn', resting_hr: 56, recovery: { score: 61 } });
  });

  test("a band's raw samples give the night's vitals", () => {
    const asleep = ['2026-05-01T23:00', '2026-05-02T07:00'];
    const { nights } = history([
      night('band', 2),
      samples('band', 'beat_interval', '2026-05-02T02:00', '2026-05-02T02:05', [975, 1025], 1000),
      samples('band', 'heart_rate', ...asleep, [50, 55, 60, 65]),
      samples('band', 'skin_temp', ...asleep, [33, 34]),
      samples('band', 'breathing_rate', ...asleep, [14]),
    ]);
    expect(nights).toMatchObject([
      { hrv_ms: 50, hrv_method: 'rmssd', resting_hr: 50, skin_temp_c: 33.5, breathing_rate: 14 },
    ]);
  });
});
