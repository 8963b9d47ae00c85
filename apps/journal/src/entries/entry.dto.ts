import { IsText } from '@keely/runtime';
import { Matches } from 'class-validator';
import { NewRow, ShownRow } from '../rows/row.dto.js';

export class NewEntry extends NewRow {
  @Matches(/\S/, { message: 'text cannot be blank' })
  @IsText(20_000)
  text!: string;
}

export class Entry extends ShownRow {
  text!: string;
}

export class EntryPage {
  data!: Entry[];
  next_cursor!: string | null;
}
