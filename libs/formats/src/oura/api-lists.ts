import { groupBy } from '@keely/history';
import type { InputFile, ReadContext } from '../format.js';
import { findTable } from '../rows/header.js';
import { jsonItems, jsonOrigin, type Item } from '../rows/json.js';
import { Row } from '../rows/row.js';
import { SkipTally } from '../skip-tally.js';
import { TABLES, type Field, type OuraTable } from './tables.js';

const API_TABLES = TABLES.filter(({ kind }) => kind !== 'trends');
const NOT_KEPT = 'Keely does not keep this kind of data';

export function tableOfItem(item: Item): OuraTable | null {
  return findTable(Object.keys(item), API_TABLES);
}

/** One JSON file can hold several of the API's lists, so each run of like items is told by its own keys. */
export async function* apiLists(
  file: InputFile,
  context: ReadContext,
): AsyncGenerator<{ table: OuraTable; rows: Row<Field>[][] }> {
  const unknown = new SkipTally();
  for await (const some of jsonItems(file)) {
    for (const alike of groupBy(some, ({ item }) => Object.keys(item).join()).values()) {
      const table = tableOfItem(alike[0].item);
      if (!table) {
        for (const { position } of alike) unknown.add(NOT_KEPT, () => `${file.name}, item ${position}`);
        continue;
      }
      const keyOf = (field: string): string => table.columns[field]?.[0] ?? '';
      const origin = jsonOrigin(file, context, keyOf);
      const rows = alike.map(({ item, position }) => new Row<Field>(origin, position, (field) => item[keyOf(field)]));
      yield { table, rows: [rows] };
    }
  }
  for (const { where, reason } of unknown.list()) context.skip(where, reason);
}
