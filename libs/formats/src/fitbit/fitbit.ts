import type { Format, InputFile, ReadContext } from '../format.js';
import { emitAll, readRows } from '../rows/read-rows.js';
import { KINDS, layoutOf, type Layout } from './layouts.js';
import { Takeout } from './takeout.js';

const layouts = new WeakMap<InputFile, Layout>();

export const fitbit: Format = {
  name: 'fitbit',

  recognises(file: InputFile): boolean {
    const layout = layoutOf(file);
    if (layout) layouts.set(file, layout);
    return layout !== null;
  },

  async read(files: InputFile[], context: ReadContext): Promise<void> {
    const takeout = new Takeout(context.timeZone);
    const byName = files.toSorted((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
    for (const kind of KINDS) {
      for (const file of byName) {
        const layout = layouts.get(file);
        if (layout?.kind !== kind) continue;
        if (kind === 'sleep_score') context.skip(file.name, 'it holds only ratings that Keely does not keep');
        else await readRows(layout.rows(context), context, (row) => takeout.read(kind, row));
      }
    }
    const { silenced } = takeout.coverage;
    if (silenced > 0) context.skip('GoogleData', `${silenced} rows repeat what the export's other files say`);
    for (const records of takeout.finish()) await emitAll(records, context);
  },
};
