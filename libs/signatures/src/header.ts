import type { Scheme } from './signed-string.js';

export interface SignatureHeader {
  t: string;
  signatures: { scheme: Scheme; digest: Buffer }[];
}

const SIGNATURE = /^v[12]=[0-9a-fA-F]{64}$/;
const TIME = /^t=\d{1,15}$/;

/** Entries of other schemes, and signatures that are not 64 hex digits, are passed over: one good one is enough. */
export function parseHeader(header: string): SignatureHeader | 'bad_time' | 'bad_signatures' {
  const entries = header.split(',').map((entry) => entry.trim());
  const times = entries.filter((entry) => entry.startsWith('t='));
  if (times.length !== 1 || !TIME.test(times[0]!)) return 'bad_time';
  const signatures = entries
    .filter((entry) => SIGNATURE.test(entry))
    .map((entry) => ({ scheme: entry.slice(0, 2) as Scheme, digest: Buffer.from(entry.slice(3), 'hex') }));
  return signatures.length === 0 ? 'bad_signatures' : { t: times[0]!.slice(2), signatures };
}
