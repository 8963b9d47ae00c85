import { IsLocalDate, MayOmit } from '@keely/runtime';

export class NewRow {
  /** The day that it describes. Today in the person's time zone, if left out. */
  @MayOmit()
  @IsLocalDate()
  date?: string;
}

export class ShownRow {
  id!: string;
  date!: string;
  added_by!: 'person' | 'this_app' | 'another_app';
  /** Which app added it, or null. Only the person is told. */
  client_id?: string | null;
}
