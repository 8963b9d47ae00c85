import { Database, type Tx } from '@keely/database';
import { Injectable } from '@nestjs/common';
import { GroupQueue } from '../groups/group-queue.js';
import { connectionsNamed, holdOffErasure } from '../ledger/connections.queries.js';
import type { Entry, Outcome } from '../ledger/entry.js';
import { Ledger } from '../ledger/ledger.js';
import { HookSettings } from './hook.settings.js';
import { lockHooks, type Hook } from './hooks.queries.js';

/** A delivery that was verified against `trigger` as the cache had it. */
export type VerifiedDelivery = Entry & { trigger: Hook };

/** Erasure finds a payload by its person's connection. */
async function attachConnections(tx: Tx, group: VerifiedDelivery[]): Promise<void> {
  const personal = group.filter(({ person }) => person !== null);
  if (personal.length === 0) return;
  await holdOffErasure(tx);
  const named = personal.map(({ trigger, person }) => ({ appId: trigger.appId, person: person! }));
  const connections = await connectionsNamed(tx, named);
  for (const [index, delivery] of personal.entries()) {
    delivery.connection = connections[index];
    // The trigger's own person has left, and a sender who has not heard must not bring their data back.
    if (delivery.trigger.person && !delivery.connection) delivery.payload = null;
  }
}

/** Group commit: one transaction for all the deliveries that arrived during the one before. */
@Injectable()
export class DeliveryWriter {
  private readonly queue: GroupQueue<VerifiedDelivery, Outcome | 'stale'>;

  constructor(
    database: Database,
    private readonly ledger: Ledger,
    settings: HookSettings,
  ) {
    this.queue = new GroupQueue((group) => database.system((tx) => this.commit(tx, group)), settings.queueBounds);
  }

  /** Resolves after the commit. `stale` means that the trigger has changed, and nothing was stored. */
  write(delivery: VerifiedDelivery): Promise<Outcome | 'stale'> {
    return this.queue.add(delivery, delivery.payload?.length);
  }

  private async commit(tx: Tx, group: VerifiedDelivery[]): Promise<(Outcome | 'stale')[]> {
    await attachConnections(tx, group);
    // One round trip, but the database runs them in this order.
    const [revisions, seen] = await Promise.all([
      lockHooks(tx, [...new Set(group.map(({ trigger }) => trigger.id))]),
      this.ledger.lookUp(tx, group),
    ]);
    const isCurrent = ({ trigger }: VerifiedDelivery): boolean => revisions.get(trigger.id) === trigger.revision;
    const outcomes = await this.ledger.record(tx, group.filter(isCurrent), seen);
    let next = 0;
    return group.map((delivery) => (isCurrent(delivery) ? outcomes[next++]! : 'stale'));
  }
}
