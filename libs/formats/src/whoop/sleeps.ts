import type { SleepRecord } from '@keely/history';
import { RANGES } from '../rows/numbers.js';
import { sleepOf, vitalsOf } from '../rows/records.js';
import { spanBetween, type Row } from '../rows/row.js';
import { momentOf } from './clock.js';
import type { Field } from './tables.js';

/** The sleep columns are the same in the sleeps file and the cycles file, and so is the record made of them. */
export function readSleep(row: Row<Field>, main: boolean | null, timeZone: string): SleepRecord {
  const span = spanBetween(momentOf(row, 'onset', timeZone), momentOf(row, 'wake', timeZone));
  const minutes = (field: Field): number | null => row.number(field, RANGES.minutes);
  return sleepOf('whoop', span, {
    main,
    asleepMin: minutes('asleep'),
    inBedMin: minutes('inBed'),
    lightMin: minutes('light'),
    deepMin: minutes('deep'),
    remMin: minutes('rem'),
    awakeMin: minutes('awake'),
    stages: null,
    vitals: vitalsOf({ breathingRate: row.number('breathing', RANGES.breathingRate) }),
  });
}
