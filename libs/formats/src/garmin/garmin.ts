import { MINUTE, type SleepRecord, type SourceRecord, type Span } from '@keely/history';
import type { Format, InputFile } from '../format.js';
import { firstItem, jsonRows } from '../rows/json.js';
import { RANGES, rounded } from '../rows/numbers.js';
import { emitAll, readRows } from '../rows/read-rows.js';
import { asSecondCopy, morningOf, sleepOf, stepDays, vitalsOf } from '../rows/records.js';
import { spanBetween, type Row } from '../rows/row.js';
import type { Moment } from '../rows/times.js';
import { inZone } from '../rows/zones.js';

/** Not by the first item, which is nearly empty if the watch was not worn that night. */
const SLEEP_LIST = /^\s*\[[^]*"sleepStartTimestampGMT"\s*:\s*"/;

const NO_STAGES = { inBedMin: null, lightMin: null, deepMin: null, remMin: null, awakeMin: null, stages: null };
const summaries = new WeakSet<InputFile>();

/**
 * The JSON of a Garmin account's export. Older watches leave sleep to the server, so only `sleepData.json` has it.
 * The daily summaries in `UDSFile.json` repeat the monitoring FIT files, and fill what those lack.
 */
export const garmin: Format = {
  name: 'garmin',

  recognises(file) {
    const item = firstItem(file) ?? {};
    if ('calendarDate' in item && 'includesCalorieConsumedData' in item) summaries.add(file);
    return summaries.has(file) || SLEEP_LIST.test(file.head.toString('utf8'));
  },

  async read(files, context) {
    const { timeZone } = context;
    const steps = new Map<string, number>();
    for (const file of files) {
      const readers = summaries.has(file)
        ? [(row: Row) => readSummary(row, steps)]
        : [(row: Row) => readNight(row, timeZone), (row: Row) => readNaps(row, timeZone)];
      await readRows(jsonRows(file, context), context, ...readers);
    }
    await emitAll(stepDays('garmin', steps).map(asSecondCopy), context);
  },
};

/** The summary's other figure, `restingHeartRate`, is the mean of a week. */
function readSummary(row: Row, steps: Map<string, number>): SourceRecord[] {
  const date = row.date('calendarDate');
  const count = row.number('totalSteps', RANGES.steps);
  if (count) steps.set(date, Math.max(Math.round(count), steps.get(date) ?? 0));
  const restingHr = row.number('currentDayRestingHeartRate', RANGES.restingHr);
  return morningOf('garmin', date, { restingHr }).map(asSecondCopy);
}

function readNight(row: Row, timeZone: string): SleepRecord[] {
  const seconds = (field: string): number | null => row.number(field, RANGES.seconds);
  const [light, deep, rem] = [seconds('lightSleepSeconds'), seconds('deepSleepSeconds'), seconds('remSleepSeconds')];
  const asleep = (light ?? 0) + (deep ?? 0) + (rem ?? 0);
  // A night that was not measured still has times: the usual bedtime from the person's settings.
  if (asleep === 0) return [];
  const minutes = (time: number | null): number | null => time && rounded(time / 60);
  return [
    sleepOf('garmin', spanOf(row, 'sleep', timeZone), {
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

function readNaps(row: Row, timeZone: string): SleepRecord[] {
  return row.list('napList').map((item) => {
    const span = spanOf(row.nested(item), 'nap', timeZone);
    const asleepMin = rounded((span.end - span.start) / MINUTE);
    return sleepOf('garmin', span, { main: false, asleepMin, ...NO_STAGES, vitals: null });
  });
}

function spanOf(row: Row, kind: 'sleep' | 'nap', timeZone: string): Span {
  const moment = (edge: string): Moment => inZone(row.moment(`${kind}${edge}TimestampGMT`, 0).at, timeZone);
  return spanBetween(moment('Start'), moment('End'));
}
