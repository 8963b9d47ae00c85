import type { DayFigures, JournalRecord, Night, Workout } from '@keely/history';
import { stringify } from 'csv-stringify/sync';

type Cell = string | number | boolean | null | undefined;
/** A spreadsheet's columns, by heading. */
export type Sheet<Row> = Record<string, (row: Row) => Cell>;

function fields<Row, Part>(partOf: (row: Row) => Part, ...names: (keyof Part & string)[]): Sheet<Row> {
  return Object.fromEntries(names.map((name) => [name, (row: Row) => partOf(row)[name] as Cell]));
}

const ZONES: Sheet<DayFigures | Workout> = Object.fromEntries(
  [0, 1, 2, 3, 4].map((zone) => [`zone_${zone + 1}_min`, (row: DayFigures | Workout) => row.zone_min?.[zone]]),
);

export const NIGHTS: Sheet<Night> = {
  ...fields((night: Night) => night, 'date', 'source', 'start', 'end'),
  recovery: (night) => night.recovery?.score,
  ...fields(
    (night: Night) => night,
    'source_recovery',
    'hrv_ms',
    'hrv_method',
    'resting_hr',
    'breathing_rate',
    'skin_temp_c',
    'skin_temp_delta_c',
  ),
  ...fields(
    (night: Night) => night.sleep,
    'asleep_min',
    'in_bed_min',
    'light_min',
    'deep_min',
    'rem_min',
    'awake_min',
    'need_min',
    'regularity',
  ),
};

export const DAYS: Sheet<DayFigures> = {
  ...fields((day: DayFigures) => day, 'date', 'load', 'load_estimated', 'source_load', 'steps'),
  load_target_low: (day) => day.load_target?.low,
  load_target_high: (day) => day.load_target?.high,
  ...ZONES,
  stress_day: (day) => day.stress?.day,
  stress_night: (day) => day.stress?.night,
  naps: (day) => day.naps.length,
};

export const WORKOUTS: Sheet<Workout> = {
  ...fields(
    (workout: Workout) => workout,
    'id',
    'date',
    'source',
    'sport',
    'start',
    'end',
    'load',
    'load_estimated',
    'source_load',
    'avg_hr',
    'max_hr',
    'distance_m',
  ),
  ...ZONES,
};

export const JOURNAL: Sheet<JournalRecord> = {
  ...fields((row: JournalRecord) => row, 'date', 'kind'),
  text: (row) => (row.kind === 'entry' ? row.text : row.name),
  present: (row) => (row.kind === 'tag' ? row.present : null),
  added_by: (row) => row.clientId ?? 'person',
};

/** Text that a spreadsheet would run as a formula gets an apostrophe in front. A negative number stays a number. */
function safely(text: string): string {
  return /^(\s*[=+\-@＝＋－＠]|[\t\r])/.test(text) ? `'${text}` : text;
}

export async function* csvOf<Row>(sheet: Sheet<Row>, pages: AsyncIterable<Row[]> | Row[][]): AsyncGenerator<string> {
  // The byte order mark is how Excel knows UTF-8. Text is quoted, or a locale that splits on semicolons would split it.
  yield stringify([Object.keys(sheet)], { bom: true });
  for await (const rows of pages) {
    const cells = rows.map((row) => Object.values(sheet).map((cellOf) => cellOf(row)));
    yield stringify(cells, { quoted_match: /[;\t\r]/, cast: { string: safely, boolean: String } });
  }
}
