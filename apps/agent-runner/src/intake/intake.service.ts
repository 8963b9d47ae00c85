import type { Envelope, Firing } from '@keely/contracts';
import { Database, Gone, prepared, type Tx } from '@keely/database';
import { Peers } from '@keely/runtime';
import { Injectable } from '@nestjs/common';
import { PAYLOAD, RESULT } from '../runs/contents.js';
import { RunQueue } from '../runs/run-queue.js';
import { draftRuns, type Start } from './draft.js';

/** Payloads can be 1 MiB each, so this bounds the memory that a batch takes. */
const FIRINGS_AT_ONCE = 50;

// A run whose agent was deleted is dropped, and one that is already stored stays as it is.
const STORE = prepared(`WITH given AS (
    SELECT * FROM ROWS FROM (json_to_recordset($2) AS (id uuid, "agentId" uuid, kind text, "triggerId" uuid,
      "deliveryId" text, "contentType" text, subject uuid, "personId" uuid, "grantId" uuid, scopes text[], status text,
      "errorCode" text, erased text, "createdAt" timestamptz, "finishedAt" timestamptz, "payloadBase64" text,
      error json)) WITH ORDINALITY
  ), agents AS (
    SELECT id, definition, concurrency FROM runner.agents WHERE id IN (SELECT "agentId" FROM given) FOR KEY SHARE
  ), stored AS (
    INSERT INTO runner.runs (id, app_id, agent_id, kind, trigger_id, delivery_id, content_type, definition, subject,
      person_id, grant_id, scopes, status, error_code, erased, created_at, finished_at)
    SELECT given.id, $1, "agentId", kind, "triggerId", "deliveryId", "contentType", definition, subject,
      "personId", "grantId", scopes, status, "errorCode", erased, "createdAt", "finishedAt"
    FROM given JOIN agents ON agents.id = "agentId" ORDER BY ordinality
    ON CONFLICT (id) DO NOTHING RETURNING id, agent_id
  ), contents AS (
    INSERT INTO runner.run_contents (run_id, part, app_id, grant_id, scopes, bytes)
    SELECT id, part, $1, "grantId", scopes, bytes FROM given JOIN stored USING (id), LATERAL (VALUES
      ('${PAYLOAD}', decode("payloadBase64", 'base64')),
      ('${RESULT}', convert_to('{"error":' || error || '}', 'UTF8'))) parts(part, bytes)
    WHERE bytes IS NOT NULL
  ) SELECT stored.id, concurrency FROM stored JOIN agents ON agents.id = agent_id`);

/** Turns firings into queued runs. Doing so twice changes nothing. */
@Injectable()
export class Intake {
  constructor(
    private readonly database: Database,
    private readonly peers: Peers,
    private readonly queue: RunQueue,
  ) {}

  firings(runIds: string[], trace: string): Promise<Firing[]> {
    const call = { method: 'POST', token: this.peers.serviceToken, trace, body: { runIds } };
    return this.peers.call('triggers-ingest', '/internal/firings', call);
  }

  async take(events: Envelope<'trigger.fired'>[]): Promise<void> {
    const runs = events.flatMap(({ data, trace }) => data.runIds.map((id) => [id, trace] as const));
    for (let from = 0; from < runs.length; from += FIRINGS_AT_ONCE) {
      const traces = new Map(runs.slice(from, from + FIRINGS_AT_ONCE));
      const firings = await this.firings([...traces.keys()], runs[from]![1]);
      const byId = new Map(firings.map((firing) => [firing.runId, firing]));
      const starts = [...traces].flatMap(([id, trace]) => (byId.has(id) ? { ...byId.get(id)!, trace } : []));
      for (const appId of new Set(starts.map((start) => start.appId))) {
        const own = starts.filter((start) => start.appId === appId);
        await this.database
          .forApp(appId, (tx) => this.store(tx, appId, own))
          .catch((error: unknown) => {
            if (!(error instanceof Gone)) throw error;
          });
      }
    }
  }

  async store(tx: Tx, appId: string, starts: Start[]): Promise<void> {
    const drafts = await draftRuns(tx, appId, starts);
    const stored = await tx.rows<{ id: string; concurrency: number }>(STORE, [appId, JSON.stringify(drafts)]);
    const concurrencyOf = new Map(stored.map(({ id, concurrency }) => [id, concurrency]));
    const queued = drafts.filter(({ id, status }) => status === 'queued' && concurrencyOf.has(id));
    await this.queue.add(
      tx,
      queued.map((draft) => ({ ...draft, concurrency: concurrencyOf.get(draft.id)! })),
    );
  }
}
