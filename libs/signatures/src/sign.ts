import { hmacOf, prefixOf } from './signed-string.js';

export interface Unsigned {
  /** All of it, `whsec_` included. */
  secret: string;
  deliveryId: string;
  body: Uint8Array | string;
  /** Milliseconds since 1970. */
  now: number;
}

/** The value of `Keel-Signature`, in the v2 scheme. */
export function signatureHeader({ secret, deliveryId, body, now }: Unsigned): string {
  const t = String(Math.floor(now / 1000));
  return `t=${t},v2=${hmacOf(secret, prefixOf('v2', t, deliveryId), body)}`;
}

/** Both headers that a delivery needs. */
export function deliveryHeaders(delivery: Unsigned): Record<string, string> {
  return { 'keel-delivery-id': delivery.deliveryId, 'keel-signature': signatureHeader(delivery) };
}
