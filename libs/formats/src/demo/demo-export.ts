import { buffer } from 'node:stream/consumers';
import { DAY, HOUR, MINUTE } from '@keely/history';
import { stringify } from 'csv-stringify/sync';
import { DateTime } from 'luxon';
import yazl from 'yazl';
import { COLUMNS, ZONES, type Field } from '../whoop/tables.js';
import { simulatePerson, type DemoDay, type DemoSleep, type DemoWorkout } from './person.js';

export interface DemoOptions {
  days: number;
  /** The last date of waking, `YYYY-MM-DD`. That day is still open: it has a night and nothing after it. */
  endDate: string;
  seed: number;
  /** The person's IANA zone. UTC if not given. */
  timeZone?: string;
}

type Cells = Partial<Record<Field, string | number | null>>;

const QUESTIONS = {
  alcohol: 'Have any alcoholic drinks?',
  caffeine: 'Have any caffeine?',
  reading: 'Read (non-screened device) while in bed?',
} as const;

/** A zip in WHOOP's format of a person who does not exist, whose Recovery is lower after alcohol. */
export function generateDemoExport({ days, endDate, seed, timeZone = 'UTC' }: DemoOptions): Promise<Buffer> {
  const person = simulatePerson(days, Date.parse(endDate), seed);
  const [cycles, sleeps, workouts, journal]: [Cells[], Cells[], Cells[], Cells[]] = [[], [], [], []];
  for (const [index, day] of person.entries()) {
    const next = person[index + 1];
    const cycle: Cells = {
      cycleStart: clock(day.night.start),
      cycleEnd: next ? clock(Math.min(next.night.start, day.night.start + DAY + 4 * HOUR)) : null,
      zone: DateTime.fromISO(clock(day.night.end).replace(' ', 'T'), { zone: timeZone }).toFormat("'UTC'ZZ"),
    };
    cycles.push({ ...cycle, ...cycleCells(day, !next), ...sleepCells(day.night) });
    sleeps.push({ ...cycle, ...sleepCells(day.night), nap: 'false' });
    if (next && day.nap) sleeps.push({ ...cycle, ...sleepCells(day.nap), nap: 'true' });
    if (next && day.workout) workouts.push({ ...cycle, ...workoutCells(day.workout) });
    for (const [habit, question] of Object.entries(QUESTIONS)) {
      journal.push({ ...cycle, question, answer: `${day.answers[habit as keyof typeof QUESTIONS]}`, notes: day.note });
    }
  }

  const zip = new yazl.ZipFile();
  for (const [name, rows] of Object.entries({
    physiological_cycles: cycles,
    sleeps,
    workouts,
    journal_entries: journal,
  })) {
    if (!rows[0]) continue;
    const columns = (Object.keys(rows[0]) as Field[]).map((key) => ({ key, header: COLUMNS[key][0] }));
    const text = stringify(rows.reverse(), { header: true, columns });
    zip.addBuffer(Buffer.from(text), `${name}.csv`, { mtime: new Date(`${endDate}T12:00`) });
  }
  zip.end();
  return buffer(zip.outputStream);
}

function clock(wall: number): string {
  return new Date(wall).toISOString().slice(0, 19).replace('T', ' ');
}

function cycleCells(day: DemoDay, open: boolean): Cells {
  return {
    recovery: day.recovery.toFixed(),
    restingHr: day.restingHr.toFixed(),
    hrv: day.hrvMs.toFixed(),
    skinTemp: day.skinTempC.toFixed(2),
    dayStrain: open ? null : day.strain.toFixed(1),
    maxHr: open ? null : Math.max(day.workout?.maxHr ?? 0, 100 + 3 * day.strain).toFixed(),
    avgHr: open ? null : (day.restingHr + 9 + 0.7 * day.strain).toFixed(),
  };
}

function sleepCells({ start, end, asleepMin, deepMin, remMin, breathingRate }: DemoSleep): Cells {
  const inBed = Math.round((end - start) / MINUTE);
  return {
    onset: clock(start),
    wake: clock(end),
    breathing: breathingRate.toFixed(1),
    asleep: asleepMin,
    inBed,
    light: asleepMin - deepMin - remMin,
    deep: deepMin,
    rem: remMin,
    awake: inBed - asleepMin,
  };
}

function workoutCells(workout: DemoWorkout): Cells {
  return {
    start: clock(workout.start),
    end: clock(workout.start + workout.minutes * MINUTE),
    duration: workout.minutes,
    activity: workout.name,
    strain: workout.strain.toFixed(1),
    maxHr: workout.maxHr.toFixed(),
    avgHr: workout.avgHr.toFixed(),
    ...Object.fromEntries(ZONES.map((zone, index) => [zone, workout.zoneShares[index]])),
    distance: workout.distanceM?.toFixed() ?? null,
  };
}
