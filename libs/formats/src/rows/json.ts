import { ImportError, type InputFile, type ReadContext } from '../format.js';
import { ListSplitter } from './list-splitter.js';
import { Row, type RowOrigin } from './row.js';

type Item = Record<string, unknown>;

const PEEK_BYTES = 512;

/** The first item of a JSON list, by which its kind is told. Later faults are left for reading to report. */
export function firstItem(file: InputFile): Item | null {
  const item = peek(file);
  return isItem(item) && !(item instanceof SyntaxError) ? item : null;
}

/** Why a file that starts like JSON breaks before its kind can be told. */
export function earlyJsonFault(file: InputFile): string | null {
  const item = peek(file);
  return item instanceof SyntaxError ? `broken JSON (${item.message})` : null;
}

function peek({ head, size }: InputFile): unknown {
  if (!/^\s*[[{]/.test(head.toString('utf8', 0, PEEK_BYTES))) return null;
  const splitter = new ListSplitter();
  try {
    for (let from = 0; from < head.length; from += PEEK_BYTES) {
      const [item] = splitter.push(head.subarray(from, from + PEEK_BYTES));
      if (item !== undefined) return item;
    }
    if (head.length === size) splitter.end();
    return null;
  } catch (error) {
    if (error instanceof SyntaxError) return error;
    throw error;
  }
}

/** Streams the items of a JSON list, a few at a time. `keyOf` gives the key under which a field is found. */
export async function* jsonRows<Field extends string>(
  file: InputFile,
  context: ReadContext,
  keyOf: (field: string) => string = (field) => field,
): AsyncGenerator<Row<Field>[]> {
  // No spreadsheet respells JSON, and the one maker that writes slashes in it puts the month first.
  const spelling = { dateOrder: 'month_first', decimalMark: '.' } as const;
  const origin: RowOrigin = { fileName: file.name, unit: 'item', context, label: keyOf, ...spelling };
  const splitter = new ListSplitter();
  let count = 0;
  try {
    for await (const chunk of (await file.open()) as AsyncIterable<Buffer>) {
      yield splitter.push(chunk).map((item) => {
        if (!isItem(item)) throw new ImportError(`${file.name}, item ${count + 1}: it is not a JSON object.`);
        return new Row<Field>(origin, ++count, (field) => item[keyOf(field)]);
      });
    }
    splitter.end();
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw new ImportError(`${file.name}, item ${count + 1} or later: broken JSON (${error.message}).`);
  }
}

function isItem(value: unknown): value is Item {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
