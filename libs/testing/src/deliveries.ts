import { randomUUID } from 'node:crypto';
import { deliveryHeaders } from '@keely/signatures';
import { Client, ok, type Answer } from './client.js';

export interface Hook {
  url: string;
  secret: string;
}

export interface DeliveryOptions {
  deliveryId?: string;
  /** The time of signing, in milliseconds since 1970. */
  now?: number;
  /** These win over the signed ones. */
  headers?: Record<string, string>;
}

/** Signs with v2 and posts to a webhook trigger. A string or Buffer is sent as it is, anything else as JSON. */
export function deliver(
  { url, secret }: Hook,
  body: unknown = {},
  { deliveryId = randomUUID(), now = Date.now(), headers }: DeliveryOptions = {},
): Promise<Answer> {
  const bytes = Buffer.isBuffer(body) ? body : Buffer.from(typeof body === 'string' ? body : JSON.stringify(body));
  return new Client(url).post('', bytes, {
    'content-type': 'application/json',
    ...deliveryHeaders({ secret, deliveryId, body: bytes, now }),
    ...headers,
  });
}

/** Makes a trigger, a webhook by default, on a new agent. Without `steps`, its runs succeed and do nothing. */
export async function addTrigger(app: Client, fields: object = {}, steps: object[] = []): Promise<any> {
  const agent = await ok(app.post('/v1/agents', { name: 'Triggered', steps }));
  return ok(app.post(`/v1/agents/${agent.id}/triggers`, { kind: 'webhook', ...fields }));
}

/** A trigger's ledger, newest first. */
export async function firingsOf(app: Client, trigger: { id: string }): Promise<any[]> {
  return (await ok(app.get(`/v1/triggers/${trigger.id}/firings?limit=400`))).data;
}

/** The bytes that a firing's run was given. */
export function payloadOf(app: Client, { runId }: { runId: string }): Promise<Buffer> {
  return ok(app.get(`/v1/runs/${runId}`)).then((run) => Buffer.from(run.payloadBase64, 'base64'));
}
