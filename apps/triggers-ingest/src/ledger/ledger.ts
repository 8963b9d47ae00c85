import { randomBytes } from 'node:crypto';
import { prepared, type Tx } from '@keely/database';
import { Outbox } from '@keely/messaging';
import { Injectable } from '@nestjs/common';
import { v7 } from 'uuid';
import { deduplicate, keysOf } from './deduplicate.js';
import type { Entry, Outcome } from './entry.js';
import { firedEvents } from './fired-events.js';

const SEEN = prepared(`
  SELECT trigger_id::text || delivery_id AS key, run_id FROM triggers.firings
  WHERE trigger_id::text || delivery_id = ANY ($1)
  UNION ALL SELECT key, run_id FROM triggers.signed_strings WHERE key = ANY ($2)`);

// An array for each column, which PostgreSQL reads far faster than JSON. The payloads travel end to end in one binary
// value: in an array they would be hex, twice the size.
const INSERT = prepared(`
  WITH strings AS (INSERT INTO triggers.signed_strings SELECT unnest($1::text[]), unnest($2::uuid[]))
  INSERT INTO triggers.firings
    (received_at, payload, run_id, trigger_id, app_id, delivery_id, scheme, person, person_id, grant_id, scopes,
     content_type)
  SELECT $3, substr($4::bytea, unnest($5::integer[]) + 1, unnest($6::integer[])), unnest($7::uuid[]), unnest($8::uuid[]),
    unnest($9::uuid[]), unnest($10::text[]), unnest($11::text[]), unnest($12::uuid[]), unnest($13::uuid[]),
    unnest($14::uuid[]), string_to_array(unnest($15::text[]), ' '), unnest($16::text[])`);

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
  private msecs = 0;
  private seq = 0;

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
   * it is looked up, so no other replica can record the same one in between.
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
    return { entries, seen, now, ...deduplicate(entries.map(keysOf), seen, this.runIds(entries.length, now)) };
  }

  /** Every statement is sent before this returns, so a commit can follow at once. */
  insert(tx: Tx, { entries, seen, now, outcomes, newStrings }: Settled): Promise<unknown> {
    const fresh = outcomes.flatMap(({ runId, duplicate }, index) =>
      duplicate ? [] : { runId, entry: entries[index]! },
    );
    const column = <T>(of: (entry: Entry) => T): T[] => fresh.map(({ entry }) => of(entry));
    let end = 0;
    const inserted = tx.run(INSERT, [
      newStrings,
      newStrings.map((key) => seen.get(key)),
      new Date(now).toISOString(),
      Buffer.concat(column(({ payload }) => payload).filter((payload) => payload !== null)),
      column(({ payload }) => payload && (end += payload.length) - payload.length),
      column(({ payload }) => payload?.length),
      fresh.map(({ runId }) => runId),
      column(({ trigger }) => trigger.id),
      column(({ trigger }) => trigger.appId),
      column(({ deliveryId }) => deliveryId),
      column(({ signature }) => signature?.scheme),
      column(({ person }) => person),
      column(({ connection }) => connection?.personId),
      column(({ connection }) => connection?.grantId),
      column(({ scopes }) => scopes?.join(' ')),
      column(({ contentType }) => contentType),
    ]);
    return Promise.all([inserted, fresh.length > 0 && this.outbox.addAll(tx, 'trigger.fired', firedEvents(fresh))]);
  }

  /** Ids that sort in the order they are made. Their randomness is drawn once, which costs far less than for each. */
  private runIds(most: number, now: number): () => string {
    if (now > this.msecs) [this.msecs, this.seq] = [now, 0];
    const random = randomBytes(16 * most);
    let used = 0;
    return () => v7({ msecs: this.msecs, seq: this.seq++, random: random.subarray(used, (used += 16)) });
  }
}
