import { randomUUID } from 'node:crypto';
import { deliveryHeaders } from '@keely/signatures';
import { Client, type Answer } from './client.js';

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
