import type { SourceRecord, WorkoutRecord } from '@keely/history';
import type { Format, InputFile, ReadContext } from '../format.js';
import { findHeader, findTable } from '../rows/header.js';
import { firstItem, jsonRows } from '../rows/json.js';
import { RANGES, rounded } from '../rows/numbers.js';
import { emitAll, readRows } from '../rows/read-rows.js';
import { morningOf, stepDays, workoutOf } from '../rows/records.js';
import { spanBetween, type Row } from '../rows/row.js';
import { tableRows } from '../rows/table.js';
import { SamplePacker } from '../sample-packer.js';
import { readPeriod, readReadiness, readTrendsMorning, readTrendsSleep } from './sleeps.js';
import { TABLES, type Field, type Kind } from './tables.js';

interface Layout {
  kind: Kind;
  rows(context: ReadContext): AsyncIterable<Row<Field>[]>;
}

const layouts = new WeakMap<InputFile, Layout>();

export const oura: Format = {
  name: 'oura',

  recognises(file: InputFile): boolean {
    const layout = layoutOf(file);
    if (layout) layouts.set(file, layout);
    return layout !== null;
  },

  async read(files: InputFile[], context: ReadContext): Promise<void> {
    const { timeZone } = context;
    const samples = new SamplePacker('oura');
    const steps = new Map<string, number>();
    const readSteps = (row: Row<Field>): [] => {
      const count = row.number('steps', RANGES.steps) ?? 0;
      if (row.has('steps')) steps.set(row.date('day'), Math.max(Math.round(count), steps.get(row.date('day')) ?? 0));
      return [];
    };
    const readHeartRate = (row: Row<Field>): SourceRecord[] => {
      const bpm = row.number('bpm', RANGES.heartRate);
      if (bpm) samples.addSample(null, 'heart_rate', row.moment('timestamp', 0).at, bpm);
      return samples.overflow();
    };
    const readers: Record<Kind, ((row: Row<Field>) => SourceRecord[])[]> = {
      trends: [(row) => readTrendsSleep(row, timeZone), readTrendsMorning, readSteps],
      sleep: [(row) => [readPeriod(row, samples, timeZone), ...samples.overflow()]],
      readiness: [(row) => morningOf('oura', row.date('day'), readReadiness(row))],
      activity: [readSteps],
      heart_rate: [readHeartRate],
      workout: [(row) => [readWorkout(row, timeZone)]],
      ratings: [],
    };

    for (const file of files) {
      const layout = layouts.get(file);
      if (layout?.kind === 'ratings') context.skip(file.name, 'it holds only ratings that Keely does not keep');
      else if (layout) await readRows(layout.rows(context), context, ...readers[layout.kind]);
    }
    await emitAll([...stepDays('oura', steps), ...samples.finish()], context);
  },
};

function layoutOf(file: InputFile): Layout | null {
  const header = findHeader(file, TABLES);
  if (header) return { kind: header.table.kind, rows: (context) => tableRows(file, header, context) };
  const table = findTable(Object.keys(firstItem(file) ?? {}), TABLES);
  if (!table || table.kind === 'trends') return null;
  return { kind: table.kind, rows: (context) => jsonRows(file, context, (field) => table.columns[field]?.[0] ?? '') };
}

function readWorkout(row: Row<Field>, timeZone: string): WorkoutRecord {
  const span = spanBetween(row.moment('start', timeZone), row.moment('end', timeZone));
  const distance = row.number('distance', RANGES.meters);
  return workoutOf('oura', span, row.text('activity'), { distanceM: distance && rounded(distance) });
}
