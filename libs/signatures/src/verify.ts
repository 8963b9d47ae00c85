import { hash, timingSafeEqual } from 'node:crypto';
import { parseHeader } from './header.js';
import { hmacOf, prefixOf, type Scheme } from './signed-string.js';

export type { Scheme };

/** From this instant on, only v2 verifies. */
export const legacySignatureSunset = new Date('2027-03-31T00:00:00Z');
export const WINDOW_SECONDS = 300;

export function beforeSunset(now: number): boolean {
  return now < legacySignatureSunset.getTime();
}

export interface Signed {
  header: string;
  deliveryId: string;
  body: Uint8Array;
}

export interface Verifier {
  /** Goes into each fingerprint, so that two endpoints never share one. */
  id: string;
  secrets: string[];
  acceptV1: boolean;
}

export interface Verified {
  ok: true;
  scheme: Scheme;
  /** The header's `t`. */
  signedAt: number;
  /** A hash of each string that the header signs, whatever it is labelled. The accepted one is first. */
  fingerprints: string[];
}

export type Rejection =
  | { ok: false; reason: 'bad_time' | 'bad_signatures' | 'mismatch' | 'v1_refused' }
  | { ok: false; reason: 'stale'; secondsAhead: number };

/** `now` is in milliseconds since 1970. */
export function verify({ header, deliveryId, body }: Signed, verifier: Verifier, now: number): Verified | Rejection {
  const parsed = parseHeader(header);
  if (typeof parsed === 'string') return { ok: false, reason: parsed };
  const { t, signatures } = parsed;
  const secondsAhead = Number(t) - Math.floor(now / 1000);
  if (Math.abs(secondsAhead) > WINDOW_SECONDS) return { ok: false, reason: 'stale', secondsAhead };

  // A lone signature can only be good under its own label, which spares most deliveries a second HMAC.
  const schemes: Scheme[] = signatures.length === 1 ? [signatures[0]!.scheme] : ['v2', 'v1'];
  const strings = schemes.map((scheme) => {
    const prefix = prefixOf(scheme, t, deliveryId);
    const expected = verifier.secrets.map((secret) => Buffer.from(hmacOf(secret, prefix, body), 'hex'));
    const matches = signatures.filter(({ digest }) => expected.some((hmac) => timingSafeEqual(hmac, digest)));
    return { scheme, prefix, signed: matches.length > 0, good: matches.some((match) => match.scheme === scheme) };
  });

  const accepted = strings.find(({ good }) => good);
  if (!accepted) return { ok: false, reason: 'mismatch' };
  if (accepted.scheme === 'v1' && !(verifier.acceptV1 && beforeSunset(now))) return { ok: false, reason: 'v1_refused' };
  const fingerprints = [accepted, ...strings.filter((other) => other.signed && other !== accepted)].map(({ prefix }) =>
    hash('sha256', Buffer.concat([Buffer.from(`${verifier.id} ${prefix}`), body])).slice(0, 32),
  );
  return { ok: true, scheme: accepted.scheme, signedAt: Number(t), fingerprints };
}
