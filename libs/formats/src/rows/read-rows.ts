import type { SourceRecord } from '@keely/history';
import type { ReadContext } from '../format.js';
import { LeftOut, type Row } from './row.js';

const BATCH = 200;

/**
 * Emits what the readers make of each row, in batches, and reports what they leave out. Each reader takes its own
 * part of a row, so that a night with impossible times does not cost the day its steps.
 */
export async function readRows<Field extends string>(
  rows: AsyncIterable<Row<Field>[]> | Iterable<Row<Field>[]>,
  context: ReadContext,
  ...readers: ((row: Row<Field>) => SourceRecord[])[]
): Promise<void> {
  let batch: SourceRecord[] = [];
  for await (const some of rows) {
    for (const row of some) {
      for (const read of readers) {
        try {
          batch.push(...read(row));
        } catch (error) {
          if (!(error instanceof LeftOut)) throw error;
          row.note(error.message);
        }
      }
      if (batch.length >= BATCH || batch.at(-1)?.kind === 'samples') {
        await emitAll(batch, context);
        batch = [];
      }
    }
  }
  await emitAll(batch, context);
}

export async function emitAll(records: SourceRecord[], context: ReadContext): Promise<void> {
  for (let from = 0; from < records.length; from += BATCH) await context.emit(records.slice(from, from + BATCH));
}
