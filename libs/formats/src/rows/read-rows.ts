import type { SourceRecord } from '@keely/history';
import type { ReadContext } from '../format.js';
import { LeftOut, type Row } from './row.js';

const BATCH = 200;

/** Emits what `read` makes of each row, in batches, and reports the rows that it leaves out. */
export async function readRows<Field extends string>(
  rows: AsyncIterable<Row<Field>[]>,
  context: ReadContext,
  read: (row: Row<Field>) => SourceRecord[],
): Promise<void> {
  let batch: SourceRecord[] = [];
  for await (const some of rows) {
    for (const row of some) {
      try {
        batch.push(...read(row));
      } catch (error) {
        if (!(error instanceof LeftOut)) throw error;
        row.note(error.message);
      }
      if (batch.length >= BATCH) {
        await context.emit(batch);
        batch = [];
      }
    }
  }
  await context.emit(batch);
}

export async function emitAll(records: SourceRecord[], context: ReadContext): Promise<void> {
  for (let from = 0; from < records.length; from += BATCH) await context.emit(records.slice(from, from + BATCH));
}
