import { hashToken, opens, type Envelope } from '@keely/contracts';
import { inScopeOrder, scopeOfFeedKind } from '@keely/scopes';
import { DateTime } from 'luxon';
import type { Connection } from '../ledger/connections.queries.js';
import { entryFor, type Entry } from '../ledger/entry.js';
import type { TriggerEntity } from '../triggers/trigger.entity.js';

/** The one firing, if any, that a change to a person's records asks of an event trigger. */
export function eventEntry(
  trigger: TriggerEntity,
  connection: Connection,
  { data: change, trace }: Envelope<'records.changed'>,
  now: number,
): Entry | undefined {
  const watched = change.kinds.filter(
    ({ kind, newestAdded }) =>
      opens(connection, scopeOfFeedKind(kind)) && (trigger.on === 'changes' || (trigger.on === kind && newestAdded)),
  );
  if (watched.length === 0) return;

  const newest = watched
    .flatMap(({ newestAdded }) => newestAdded ?? [])
    .sort()
    .at(-1);
  const date = newest ?? DateTime.fromMillis(now, { zone: connection.timeZone }).toISODate()!;
  // Hashed with the trigger's id, so that two apps cannot match their people by it.
  const digest = hashToken([trigger.id, change.personId, change.changeId].join());
  const deliveryId = `${trigger.on}/${digest.toString('hex', 0, 16)}`;
  return {
    ...entryFor(trigger, connection, deliveryId, { date, kind: trigger.on! }, trace),
    scopes: inScopeOrder(watched.map(({ kind }) => scopeOfFeedKind(kind))),
  };
}
