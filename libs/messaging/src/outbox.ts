import { setTimeout } from 'node:timers/promises';
import { TOPIC_KEYS, traceFrom, type Envelope, type Events, type Topic } from '@keely/contracts';
import { prepared, type Database, type Statement, type Tx } from '@keely/database';
import { Loop } from '@keely/jobs';
import type { Logger } from 'pino';
import { inSpans } from './envelopes.js';
import type { EventTransport } from './transport.js';

const BATCH = 1000;
/** Well under the megabyte that Kafka takes in one batch. */
const BATCH_BYTES = 400_000;
const MOST_LINGER_MS = 150;
const LEASE = `interval '5 seconds'`;

/** An event is stored with the change that caused it, then relayed, so a crash can neither lose nor invent one. */
export class Outbox {
  private readonly table: string;
  private readonly insert: Statement;
  private readonly relay: Loop;

  constructor(
    private readonly database: Database,
    private readonly transport: EventTransport,
    log: Logger,
  ) {
    this.table = `${database.schema}.outbox`;
    this.insert = prepared(`INSERT INTO ${this.table} (topic, key, data, trace)
      SELECT $1, key, data, trace FROM jsonb_to_recordset($2) AS e(key text, data jsonb, trace text)`);
    this.relay = new Loop(
      () => this.relayBatch(),
      2000,
      (err) => log.warn({ err }, 'Events could not be published, and wait in the outbox'),
    );
  }

  add<T extends Topic>(tx: Tx, topic: T, data: Events[T]): Promise<void> {
    return this.addAll(tx, topic, [{ data, trace: tx.trace }]);
  }

  async addAll<T extends Topic>(tx: Tx, topic: T, events: { data: Events[T]; trace?: string }[]): Promise<void> {
    const rows = events.map(({ data, trace }) => ({ key: data[TOPIC_KEYS[topic]], data, trace: traceFrom(trace) }));
    await tx.run(this.insert, [topic, JSON.stringify(rows)]);
    tx.onCommit.push(() => this.relay.wake());
  }

  start(): void {
    this.relay.start();
  }

  stop(): Promise<void> {
    return this.relay.stop();
  }

  /** No transaction is open while it publishes: embedded, the handlers need the one connection. */
  private async relayBatch(): Promise<boolean> {
    const batch = await this.database.system((tx) => this.lease(tx));
    if (batch.length === 0) return false;
    const ids = batch.map(({ id }) => id);
    try {
      const events = batch.map(({ topic, key, data, trace }) => ({ topic, key, data, trace }));
      await inSpans('producer', events, (traced) => this.transport.publish(traced));
    } catch (error) {
      await this.database.system((tx) =>
        tx.run(`UPDATE ${this.table} SET leased_until = NULL WHERE id = $1`, [ids[0]]),
      );
      throw error;
    }
    await this.database.system((tx) => tx.run(prepared(`DELETE FROM ${this.table} WHERE id = ANY ($1)`), [ids]));
    // A batch costs much the same whatever its size, so a busy relay lets the next one fill. A quiet one does not wait.
    if (batch.length > 1 && batch.length < BATCH) await setTimeout(Math.min(MOST_LINGER_MS, batch.length * 10));
    // Another replica may have added rows and found them leased.
    return true;
  }

  /** The lease only spares replicas from publishing the same batch. If two do, both keep its order. */
  private async lease(tx: Tx): Promise<(Envelope & { id: string })[]> {
    await tx.useIndexes();
    return tx.rows(
      prepared(`WITH head AS (
          UPDATE ${this.table} SET leased_until = now() + ${LEASE}
          WHERE id = (SELECT min(id) FROM ${this.table}) AND coalesce(leased_until <= now(), true) RETURNING id)
        SELECT id, topic, key, data, trace FROM (
          SELECT *, sum(length(data::text)) OVER (ORDER BY id) - length(data::text) AS bytes_before
          FROM ${this.table} WHERE EXISTS (SELECT FROM head) ORDER BY id LIMIT ${BATCH}) first
        WHERE bytes_before < ${BATCH_BYTES} ORDER BY id`),
    );
  }
}
