import { LOOPBACK_HOSTS } from '../http/origins.js';

export const MOST_REDIRECT_URIS = 20;

/** Schemes that a browser would run or open itself, and not hand to an installed app. */
const BROWSER_SCHEMES = /^(javascript|vbscript|data|blob|file|filesystem|about|view-source|ftp|wss?|mailto|intent):$/;

/** Why an authorization code may not be sent to this address, if it may not. */
export function redirectUriFault(uri: unknown): string | undefined {
  const url = typeof uri === 'string' && /^[!-~]{1,2000}$/.test(uri) ? URL.parse(uri) : null;
  if (!url) return 'must be a whole address, such as https://app.example.com/callback';
  if (url.href.includes('#')) return 'cannot have a fragment';
  if (url.username || url.password) return 'cannot have a user name or password';
  if (url.host.includes('*')) return 'cannot have a wildcard';
  if (BROWSER_SCHEMES.test(url.protocol)) return `cannot use ${url.protocol}`;
  if (url.protocol === 'http:' && !LOOPBACK_HOSTS.includes(url.hostname)) {
    return 'must use https, unless it is on localhost, 127.0.0.1 or [::1]';
  }
  return undefined;
}

export function redirectUrisFault(uris: unknown): string | undefined {
  if (!Array.isArray(uris) || uris.length > MOST_REDIRECT_URIS) {
    return `redirect_uris must be a list of at most ${MOST_REDIRECT_URIS} addresses`;
  }
  const index = uris.findIndex(redirectUriFault);
  return index < 0 ? undefined : `redirect_uris[${index}] ${redirectUriFault(uris[index])}`;
}
