/** By nearest rank. `share` is from 0 to 1. */
export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(share * values.length) - 1)]!;
}

export const median = (values: number[]): number => percentile(values, 0.5);

export const sum = (values: number[]): number => values.reduce((all, value) => all + value, 0);

/** A number has three significant digits. */
export const spell = (cell: string | number = ''): string =>
  typeof cell === 'number' ? cell.toLocaleString('en', { maximumSignificantDigits: 3 }) : cell;

/** Prints rows as a Markdown table. */
export function printTable(rows: Record<string, string | number>[]): void {
  const columns = Object.keys(rows[0]!);
  const body = rows.map((row) => columns.map((column) => spell(row[column])));
  const widths = columns.map((column, n) => Math.max(3, column.length, ...body.map((cells) => cells[n]!.length)));
  for (const cells of [columns, widths.map((width) => '-'.repeat(width)), ...body]) {
    console.log(`| ${cells.map((cell, n) => cell.padEnd(widths[n]!)).join(' | ')} |`);
  }
  console.log();
}
