import type { Identity } from '@keely/contracts';
import type { FeedKind } from '@keely/scopes';
import type { Type } from '@nestjs/common';
import type { ShownRow } from './row.dto.js';
import type { JournalRow } from './row.entity.js';

export type Content<Row extends JournalRow> = Omit<Row, keyof JournalRow>;

/** How entries differ from tags. */
export interface RowKind<Row extends JournalRow, Shown extends ShownRow> {
  noun: string;
  feedKind: FeedKind;
  entity: Type<Row>;
  /** The fields by which a new row replaces its writer's earlier one of that date. Without them, rows add up. */
  identity?(content: Content<Row>): Partial<Content<Row>>;
  show(row: Row, who: Identity): Shown;
}

export function showRow({ id, date, appId }: JournalRow, who: Identity): ShownRow {
  const addedBy = appId === null ? 'person' : appId === who.appId ? 'this_app' : 'another_app';
  return { id, date, added_by: addedBy, ...(who.role === 'person' && { client_id: appId }) };
}
