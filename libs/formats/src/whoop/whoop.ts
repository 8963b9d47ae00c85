import type { SleepRecord, SourceRecord } from '@keely/history';
import type { Format, InputFile, ReadContext } from '../format.js';
import { findHeader, type Header, type Table } from '../rows/header.js';
import { emitAll, readRows } from '../rows/read-rows.js';
import type { Row } from '../rows/row.js';
import { tableRows } from '../rows/table.js';
import { Cycles } from './cycles.js';
import { Journal } from './journal.js';
import { readSleep } from './sleeps.js';
import { CYCLES, JOURNAL, SLEEPS, WORKOUTS, type Field } from './tables.js';
import { readWorkout } from './workouts.js';

const headers = new WeakMap<InputFile, Header<Table<Field>>>();

/** No file is read in the light of another, so the four give the same records zipped or one at a time. */
export const whoop: Format = {
  name: 'whoop',

  recognises(file: InputFile): boolean {
    const header = findHeader(file, [CYCLES, SLEEPS, WORKOUTS, JOURNAL]);
    if (header) headers.set(file, header);
    return header !== null;
  },

  async read(files: InputFile[], context: ReadContext): Promise<void> {
    const { timeZone } = context;
    const cycles = new Cycles(timeZone);
    const journal = new Journal(timeZone);
    const emitted = new Set<string>();
    const once = (sleep: SleepRecord | null): SleepRecord[] => {
      const key = JSON.stringify(sleep);
      if (!sleep || emitted.has(key)) return [];
      emitted.add(key);
      return [sleep];
    };
    const read = (table: Table<Field>, row: Row<Field>): SourceRecord[] => {
      if (table === CYCLES) return once(cycles.add(row));
      if (table === WORKOUTS) return [readWorkout(row, timeZone)];
      if (table === SLEEPS) return once(readSleep(row, row.isEmpty('nap') ? null : !row.flag('nap'), timeZone));
      journal.add(row);
      return [];
    };

    for (const file of files) {
      const header = headers.get(file);
      if (header) await readRows(tableRows(file, header, context), context, (row) => read(header.table, row));
    }
    await emitAll([...cycles.records(), ...journal.records()], context);
  },
};
