import { createHmac } from 'node:crypto';

export type Scheme = 'v1' | 'v2';

/** What a scheme puts before the body. `t` is the header's text, so no other spelling of that time verifies. */
export function prefixOf(scheme: Scheme, t: string, deliveryId: string): string {
  return scheme === 'v2' ? `${t}.${deliveryId}.` : `${t}.`;
}

/** In hex. */
export function hmacOf(secret: string, prefix: string, body: Uint8Array | string): string {
  return createHmac('sha256', secret).update(prefix).update(body).digest('hex');
}
