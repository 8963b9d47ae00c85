import type { Tx } from '@keely/database';
import { isUUID } from 'class-validator';
import { newestFirst } from '../http/newest-first.js';
import type { ConnectedPeople, ConnectedPerson, PeopleQuery } from './connection.dto.js';

/** The app's side of its grants. */
export async function listPeople(tx: Tx, appId: string, query: PeopleQuery): Promise<ConnectedPeople> {
  const { search } = query;
  const list = {
    columns: 'subject AS person, scopes, ref',
    table: 'consent.grants',
    where: 'app_id = $4 AND ($5::text IS NULL OR ref = $5 OR subject = $6::uuid)',
    values: [appId, search, isUUID(search, 'loose') ? search : null],
  };
  const { data, next_cursor } = await newestFirst<ConnectedPerson>(tx, list, query);
  return { data, nextCursor: next_cursor };
}
