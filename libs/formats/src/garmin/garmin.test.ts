import { fitActivity, fitFile, fitTime, zipOf } from '@keely/testing';
import { historyOf, imported } from '../upload/upload.fixture.js';

test('an account’s export gives the nights that were measured, and the workouts in its inner zip', async () => {
  const times = (day: number) => ({
    sleepStartTimestampGMT: `2026-07-${day}T22:00:00.0`,
    sleepEndTimestampGMT: `2026-07-${day + 1}T06:00:00.0`,
  });
  const stages = { deepSleepSeconds: 3600, lightSleepSeconds: 18_000, remSleepSeconds: 5400, awakeSleepSeconds: 1800 };
  const run = fitFile(fitActivity({ start: Date.parse('2026-07-12T10:00Z'), minutes: 5 }));
  const zip = await zipOf({
    'DI_CONNECT/DI-Connect-Wellness/sleepData.json': JSON.stringify([
      { retro: false },
      times(10),
      { ...times(11), ...stages },
    ]),
    'DI_CONNECT/DI-Connect-Uploaded-Files/UploadedFiles_0.zip': await zipOf({ 'run.fit': run }),
  });
  const { nights, workouts } = historyOf(await imported(zip));
  expect(nights).toMatchObject([
    { source: 'garmin', end: '2026-07-12T07:00:00+01:00', sleep: { asleep_min: 450, deep_min: 60, awake_min: 30 } },
  ]);
  expect(workouts).toHaveLength(1);
});

test('a nap is read, also on a date without a night', async () => {
  const nap = { napStartTimestampGMT: '2026-07-12T13:00:00.0', napEndTimestampGMT: '2026-07-12T13:25:00.0' };
  const sleepData = [{ napList: [nap] }, { sleepStartTimestampGMT: '2026-07-12T22:00:00.0' }];
  expect(historyOf(await imported(JSON.stringify(sleepData)))).toMatchObject({
    nights: [],
    days: [{ date: '2026-07-12', naps: [{ start: '2026-07-12T14:00:00+01:00', asleep_min: 25 }] }],
  });
});

test('daily summaries give the steps and resting heart rate of days that no FIT file has', async () => {
  const summary = (day: number, figures = {}) => ({
    calendarDate: `2026-01-${day}`,
    includesCalorieConsumedData: false,
    ...figures,
  });
  const summaries = await imported(
    JSON.stringify([
      summary(12),
      summary(13, { totalSteps: 7000, restingHeartRate: 46, currentDayRestingHeartRate: 49 }),
      summary(14, { totalSteps: 5100 }),
    ]),
  );
  expect(summaries.of('morning')).toMatchObject([{ date: '2026-01-13', restingHr: 49 }]);
  const midnight = fitTime(Date.parse('2026-01-14T00:00Z'));
  const monitoring = fitFile([
    ['file_id', { type: 32, manufacturer: 1, product: 1 }],
    ['monitoring_info', { timestamp: midnight, local_timestamp: midnight }],
    ['monitoring', { timestamp: midnight + 86_400, activity_type: 6, cycles: 2500 }],
  ]);
  expect(historyOf(summaries, await imported(monitoring)).days).toMatchObject([
    { date: '2026-01-13', steps: 7000 },
    { date: '2026-01-14', steps: 5000 },
  ]);
});
