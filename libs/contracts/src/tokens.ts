import { createHash, randomBytes } from 'node:crypto';

/** The prefix says what a leaked token is, to people and to secret scanners. */
export function newToken(prefix: string): string {
  return `${prefix}_${randomBytes(32).toString('base64url')}`;
}

/** Only this is stored. Tokens are random, so a fast hash is enough. */
export function hashToken(token: string): Buffer {
  return createHash('sha256').update(token).digest();
}
