import { Database, sqlState, UNIQUE_VIOLATION, type Tx } from '@keely/database';
import { Injectable } from '@nestjs/common';
import { GroupQueue } from '../groups/group-queue.js';
import { connectionsNamed, holdOffErasure } from '../ledger/connections.queries.js';
import type { Entry, Outcome } from '../ledger/entry.js';
import { Ledger } from '../ledger/ledger.js';
import { HookSettings } from './hook.settings.js';
import { holdUnchangedHooks, HOOK_CHANGED, lockHooks, type Hook } from './hooks.queries.js';

/** A delivery that was verified against `trigger` as the cache had it. */
export type VerifiedDelivery = Entry & { trigger: Hook };

type Written = Outcome | 'stale';

/** A smaller group means that the server is not busy, and has nothing to gain by guessing. */
const GUESS_FROM = 4;
const CAREFUL_MS = 1000;
/** From here on, a transaction's own cost is small beside that of its rows. */
const OVERLAP_FROM = 32;

class WrongGuess extends Error {}

/** Erasure finds a payload by its person's connection. */
async function attachConnections(tx: Tx, group: VerifiedDelivery[]): Promise<void> {
  const personal = group.filter(({ person }) => person !== null);
  if (personal.length === 0) return;
  const named = personal.map(({ trigger, person }) => ({ appId: trigger.appId, person: person! }));
  const [, connections] = await Promise.all([holdOffErasure(tx), connectionsNamed(tx, named)]);
  for (const [index, delivery] of personal.entries()) {
    delivery.connection = connections[index];
    // The trigger's own person has left, and a sender who has not heard must not bring their data back.
    if (delivery.trigger.person && !delivery.connection) delivery.payload = null;
  }
}

/** Locks the group's triggers. Returns whether a delivery was verified against its trigger as that is now. */
async function lockTriggers(tx: Tx, group: VerifiedDelivery[]): Promise<(delivery: VerifiedDelivery) => boolean> {
  const revisions = await lockHooks(tx, [...new Set(group.map(({ trigger }) => trigger.id))]);
  return ({ trigger }) => revisions.get(trigger.id) === trigger.revision;
}

/** Group commit: one transaction for all the deliveries that arrived during the one before. */
@Injectable()
export class DeliveryWriter {
  private readonly queue: GroupQueue<VerifiedDelivery, Written>;
  private carefulUntil = 0;

  constructor(
    private readonly database: Database,
    private readonly ledger: Ledger,
    settings: HookSettings,
  ) {
    this.queue = new GroupQueue((group) => this.commit(group), settings.queueBounds, OVERLAP_FROM);
  }

  /** Resolves after the commit. `stale` means that the trigger has changed, and nothing was stored. */
  write(delivery: VerifiedDelivery): Promise<Written> {
    return this.queue.add(delivery, delivery.payload?.length);
  }

  /** A wrong guess stores nothing and costs a transaction, so there is none while duplicates are coming in. */
  private async commit(group: VerifiedDelivery[]): Promise<Written[]> {
    for (let guess = group.length >= GUESS_FROM && performance.now() >= this.carefulUntil; ; guess = false) {
      try {
        return await this.database.system((tx) =>
          guess ? this.storeAsNew(tx, group) : this.lookUpAndStore(tx, group),
        );
      } catch (error) {
        // A look-up can also be overtaken, by another group's guess. The next one finds what that stored.
        if (!(error instanceof WrongGuess) && ![UNIQUE_VIOLATION, HOOK_CHANGED].includes(sqlState(error) ?? ''))
          throw error;
      }
    }
  }

  /**
   * Guesses that every delivery is new and its trigger unchanged, and leaves the checking to the database. The rows and
   * the commit then leave together, and the database stores them while this process verifies the next group.
   */
  private async storeAsNew(tx: Tx, group: VerifiedDelivery[]): Promise<Written[]> {
    await attachConnections(tx, group);
    const settled = this.ledger.settle(group, new Map());
    if (settled.outcomes.some(({ duplicate }) => duplicate)) throw new WrongGuess();
    const hooks = [...new Set(group.map(({ trigger }) => trigger))];
    await Promise.all([holdUnchangedHooks(tx, hooks), this.ledger.insert(tx, settled), tx.commit()]);
    return settled.outcomes;
  }

  private async lookUpAndStore(tx: Tx, group: VerifiedDelivery[]): Promise<Written[]> {
    await attachConnections(tx, group);
    // One round trip, but the database runs them in this order.
    const [isCurrent, seen] = await Promise.all([lockTriggers(tx, group), this.ledger.lookUp(tx, group)]);
    const outcomes = await this.ledger.record(tx, group.filter(isCurrent), seen);
    if (outcomes.some(({ duplicate }) => duplicate)) this.carefulUntil = performance.now() + CAREFUL_MS;
    let next = 0;
    return group.map((delivery) => (isCurrent(delivery) ? outcomes[next++]! : 'stale'));
  }
}
