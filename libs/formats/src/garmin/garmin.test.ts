import { fitActivity, fitFile, zipOf } from '@keely/testing';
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
