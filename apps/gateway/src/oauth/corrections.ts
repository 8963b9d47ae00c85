import type { Database } from '@keely/database';
import { isScope, SCOPE_NAMES } from '@keely/scopes';
import type { KoaContextWithOIDC } from 'oidc-provider';
import { runnerOn } from './adapter.js';
import { EVERY_SCOPE, findFamily } from './token-store.js';

type Body = Record<string, unknown>;

/** Only Keely's own scopes reach oidc-provider, and all of them if none was named. `offline_access` is implied. */
function settleScope(ctx: KoaContextWithOIDC): void {
  const query = new URLSearchParams(ctx.querystring);
  const named = query.getAll('scope').flatMap((scope) => scope.split(/[\s,]+/));
  query.set('scope', named.filter(isScope).join(' ') || EVERY_SCOPE);
  query.delete('nonce');
  ctx.querystring = query.toString();
}

/** Runs around oidc-provider, where its idea of scopes or of the server differs from Keely's. */
export function corrections(database: Database) {
  return async (ctx: KoaContextWithOIDC, next: () => Promise<unknown>): Promise<void> => {
    if (ctx.path === '/oauth/authorize') settleScope(ctx);
    await next();
    const body = ctx.body as Body | undefined;
    if (typeof body !== 'object' || !body || !ctx.oidc) return;

    if (body.error) body.message = body.error_description;
    else if (ctx.oidc.route === 'token') {
      const family = await runnerOn(database)((tx) => findFamily(tx, ctx.oidc.accessToken!.grantId));
      body.scope = family?.scopes.join(' ') ?? '';
    } else if (ctx.oidc.route === 'discovery') {
      body.scopes_supported = SCOPE_NAMES;
      body.registration_endpoint = `${ctx.oidc.issuer}/oauth/register`;
      body.revocation_endpoint_auth_methods_supported = body.token_endpoint_auth_methods_supported;
    }
  };
}
