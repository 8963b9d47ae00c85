import { CsvError, parse, type Info } from 'csv-parse';
import { ImportError, type InputFile, type ReadContext } from '../format.js';
import { CSV_OPTIONS, type Header, type Table } from './header.js';
import { decimalMarkOf, TWO_WAY_NUMBER } from './numbers.js';
import { Row, type RowOrigin } from './row.js';
import { dateOrderOf, TWO_WAY_DATE } from './times.js';

const MAX_ROW_BYTES = 2 ** 20;
const MAX_COLUMNS = 1000;
const BATCH = 200;

interface Line {
  cells: string[];
  number: number;
}

/** Streams the rows below a header, a few at a time. */
export async function* tableRows<Field extends string>(
  file: InputFile,
  header: Header<Table<Field>>,
  context: ReadContext,
): AsyncGenerator<Row<Field>[]> {
  checkColumns(file, header);
  const { labels, places, delimiter } = header;
  const indexOf = (field: string): number => places.get(field)?.[0] ?? -1;
  const used = [...places.keys()].map(indexOf);
  const origin: RowOrigin = {
    fileName: file.name,
    unit: 'row',
    context,
    dateOrder: null,
    decimalMark: null,
    label: (field) => labels[indexOf(field)]?.trim() ?? field,
  };
  let soughtOrder = false;
  let soughtMark = false;
  let rows: Row<Field>[] = [];

  for await (const { cells, number } of linesBelow(file, header)) {
    const holds = (pattern: RegExp): boolean => used.some((index) => pattern.test(cells[index]?.trim() ?? ''));
    if (!soughtOrder && (soughtOrder = holds(TWO_WAY_DATE))) origin.dateOrder = await seek(file, header, dateOrderOf);
    if (!soughtMark && (soughtMark = holds(TWO_WAY_NUMBER))) {
      origin.decimalMark = (await seek(file, header, decimalMarkOf)) ?? (delimiter === ',' ? '.' : null);
    }
    rows.push(new Row(origin, number, (field) => (places.has(field) ? (cells[indexOf(field)] ?? '') : undefined)));
    if (rows.length === BATCH || cells.some((cell) => cell.length > MAX_ROW_BYTES / BATCH)) {
      yield rows;
      rows = [];
    }
  }
  yield rows;
}

function checkColumns(file: InputFile, { table, places, labels }: Header): void {
  const missing = table.required?.find((field) => !places.has(field));
  if (missing) throw new ImportError(`${file.name}: the column "${table.columns[missing]?.[0]}" is missing.`);
  for (const [, [, second]] of places) {
    if (second !== undefined) throw new ImportError(`${file.name}: the column "${labels[second]}" is there twice.`);
  }
}

/** Reads ahead for the first cell that settles how the file spells its dates or numbers. */
async function seek<T>(file: InputFile, header: Header, evidence: (cell: string) => T | null): Promise<T | null> {
  for await (const { cells } of linesBelow(file, header)) {
    for (const cell of cells) {
      const found = evidence(cell.trim());
      if (found) return found;
    }
  }
  return null;
}

async function* linesBelow(file: InputFile, { table, delimiter, above, labels }: Header): AsyncGenerator<Line> {
  const input = await file.open();
  const parser = parse({
    ...CSV_OPTIONS,
    delimiter,
    from: above + 2,
    info: true,
    max_record_size: MAX_ROW_BYTES,
    // Empty cells do not count towards the size, so a row of nothing but separators needs a bound of its own.
    ignore_last_delimiters: MAX_COLUMNS,
  });
  let endsWithNewline = false;
  input.on('error', (error) => parser.destroy(error)).pipe(parser);
  input.on('data', (chunk: Buffer) => (endsWithNewline = /[\r\n]\0?$/.test(chunk.subarray(-2).toString('latin1'))));

  const width = labels.findLastIndex(Boolean) + 1;
  let last: Line | null = null;
  try {
    for await (const { record, info } of parser as AsyncIterable<{ record: string[]; info: Info }>) {
      if (record.every((cell) => !cell.trim()) || labels.every((label, index) => label === record[index])) continue;
      if (record.slice(labels.length).some((cell) => cell.trim())) {
        throw new ImportError(
          `${file.name}, row ${info.lines}: it has ${record.length} cells, but the header has ${labels.length}. Put quotes round any cell that holds the separator.`,
        );
      }
      if (last) yield aligned(last, table, width);
      last = { cells: record, number: info.lines };
    }
  } catch (error) {
    throw error instanceof CsvError ? explain(error, file, (last?.number ?? above + 1) + 1) : error;
  } finally {
    input.destroy();
  }
  if (last && last.cells.length < width && !endsWithNewline) {
    throw new ImportError(`${file.name}, row ${last.number}: the file is cut short in this row. Download it again.`);
  }
  if (last) yield aligned(last, table, width);
}

function aligned(line: Line, table: Table, width: number): Line {
  if (!table.shortRowsLackLeadingCells || line.cells.length >= width) return line;
  return { ...line, cells: [...Array<string>(width - line.cells.length).fill(''), ...line.cells] };
}

function explain(error: CsvError, file: InputFile, row: number): ImportError {
  const cause =
    error.code === 'CSV_MAX_RECORD_SIZE'
      ? 'a row is over the limit of 1 MiB, or a quote is never closed'
      : 'a quote is never closed, so the file may be cut short';
  return new ImportError(`${file.name}, row ${row} or below: ${cause}.`);
}
