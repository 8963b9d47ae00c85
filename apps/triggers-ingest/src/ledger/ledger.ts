import { prepared, type Tx } from '@keely/database';
import { Outbox } from '@keely/messaging';
import { Injectable } from '@nestjs/common';
import { deduplicate, keysOf } from './deduplicate.js';
import type { Entry, Outcome } from './entry.js';
import { firedEvents } from './fired-events.js';
import { insertFirings } from './insert-firings.js';
import { runIds } from './run-ids.js';

const SEEN = prepared(`
  SELECT trigger_id::text || delivery_id AS key, run_id FROM triggers.firings
  WHERE trigger_id::text || delivery_id = ANY ($1)
  UNION ALL SELECT key, run_id FROM triggers.signed_strings WHERE key = ANY ($2)`);

const COUNT_DUPLICATES = prepared(`
  UPDATE triggers.firings SET duplicates = least(duplicates + cardinality(array_positions($1, run_id)), 2e9)
  WHERE run_id = ANY ($1::uuid[])`);

interface Settled extends ReturnType<typeof deduplicate> {
  entries: Entry[];
  seen: Map<string, string>;
  now: number;
}

@Injectable()
export class Ledger {
  constructor(private readonly outbox: Outbox) {}

  /** The run of each id and signed string of these entries that the ledger holds. */
  async lookUp(tx: Tx, entries: Entry[]): Promise<Map<string, string>> {
    const keys = entries.map(keysOf);
    const rows = await tx.rows<{ key: string; run_id: string }>(SEEN, [
      keys.map(({ id }) => id),
      keys.flatMap(({ strings }) => strings),
    ]);
    return new Map(rows.map(({ key, run_id }) => [key, run_id]));
  }

  /**
   * Starts a run for each entry that is new, if and when `tx` commits. The caller locks each entry's trigger before
   * it is looked up. Should a writer without that lock record the same one in between, a unique index fails `tx`.
   */
  async record(tx: Tx, entries: Entry[], lookedUp?: Map<string, string>): Promise<Outcome[]> {
    if (entries.length === 0) return [];
    const settled = this.settle(entries, lookedUp ?? (await this.lookUp(tx, entries)));
    await this.insert(tx, settled);
    const repeated = settled.outcomes.filter(({ duplicate }) => duplicate).map(({ runId }) => runId);
    if (repeated.length > 0) await tx.run(COUNT_DUPLICATES, [repeated]);
    return settled.outcomes;
  }

  /** Gives each entry its run: a new one, or that of an id or signed string in `seen`. It stores nothing. */
  settle(entries: Entry[], seen: Map<string, string>): Settled {
    const now = Date.now();
    return { entries, seen, now, ...deduplicate(entries.map(keysOf), seen, runIds()) };
  }

  /** Every statement is sent before this returns, so a commit can follow at once. */
  insert(tx: Tx, { entries, seen, now, outcomes, newStrings }: Settled): Promise<unknown> {
    const fresh = outcomes.flatMap(({ runId, duplicate }, index) =>
      duplicate ? [] : { runId, entry: entries[index]! },
    );
    const strings = newStrings.map((key) => ({ key, runId: seen.get(key)! }));
    const inserted = insertFirings(tx, fresh, strings, now);
    return Promise.all([inserted, fresh.length > 0 && this.outbox.addAll(tx, 'trigger.fired', firedEvents(fresh))]);
  }
}
