import type { SleepRecord } from '@keely/history';
import type { Format } from '../format.js';
import { jsonRows } from '../rows/json.js';
import { RANGES, rounded } from '../rows/numbers.js';
import { readRows } from '../rows/read-rows.js';
import { sleepOf, vitalsOf } from '../rows/records.js';
import { spanBetween, type Row } from '../rows/row.js';
import type { Moment } from '../rows/times.js';
import { inZone } from '../rows/zones.js';

/** Not by the first item, which is nearly empty if the watch was not worn that night. */
const SLEEP_LIST = /^\s*\[[^]*"sleepStartTimestampGMT"\s*:\s*"/;

/** The `sleepData.json` of a Garmin account's export. Older watches leave sleep to the server, so no FIT file has it. */
export const garmin: Format = {
  name: 'garmin',

  recognises: (file) => SLEEP_LIST.test(file.head.toString('utf8')),

  async read(files, context) {
    for (const file of files) {
      await readRows(jsonRows(file, context), context, (row) => readNight(row, context.timeZone));
    }
  },
};

function readNight(row: Row, timeZone: string): SleepRecord[] {
  const seconds = (field: string): number | null => row.number(field, RANGES.seconds);
  const [light, deep, rem] = [seconds('lightSleepSeconds'), seconds('deepSleepSeconds'), seconds('remSleepSeconds')];
  const asleep = (light ?? 0) + (deep ?? 0) + (rem ?? 0);
  // A night that was not measured still has times: the usual bedtime from the person's settings.
  if (asleep === 0) return [];
  const moment = (field: string): Moment => inZone(row.moment(field, 0).at, timeZone);
  const minutes = (time: number | null): number | null => time && rounded(time / 60);
  return [
    sleepOf('garmin', spanBetween(moment('sleepStartTimestampGMT'), moment('sleepEndTimestampGMT')), {
      main: true,
      asleepMin: minutes(asleep),
      inBedMin: null,
      lightMin: minutes(light),
      deepMin: minutes(deep),
      remMin: minutes(rem),
      awakeMin: minutes(seconds('awakeSleepSeconds')),
      stages: null,
      vitals: vitalsOf({ breathingRate: row.number('averageRespiration', RANGES.breathingRate) }),
    }),
  ];
}
