import { ApiError, hashToken, type CredentialKind } from '@keely/contracts';
import type { Database, Tx } from '@keely/database';
import type { Adapter, AdapterFactory, AdapterPayload } from 'oidc-provider';
import { findStoredClient, toClientMetadata } from './clients.js';
import { oauthError } from './oauth-error.js';
import {
  consumeToken,
  deleteToken,
  EVERY_SCOPE,
  findFamily,
  findToken,
  revokeFamily,
  storeToken,
} from './token-store.js';

type Run = <T>(work: (tx: Tx) => Promise<T>) => Promise<T>;
type OnFound = (token: AdapterPayload) => void;

const nothing = async (): Promise<undefined> => undefined;

/** oidc-provider's own sessions end up here: Keely has its own, and asks for consent every time. */
const FORGETFUL: Adapter = {
  upsert: nothing,
  find: nothing,
  findByUid: nothing,
  findByUserCode: nothing,
  consume: nothing,
  destroy: nothing,
  revokeByGrantId: nothing,
};

function clients(run: Run): Partial<Adapter> {
  return {
    async find(id) {
      const app = await run((tx) => findStoredClient(tx, id));
      if (!app) return undefined;
      if (app.redirect_uris.length === 0)
        throw oauthError('invalid_client', 'This app has registered no redirect_uris.');
      return toClientMetadata(app) as AdapterPayload;
    },
  };
}

/** What oidc-provider calls a grant is one of our token families. */
function families(run: Run, resources: string[]): Partial<Adapter> {
  const everything = Object.fromEntries(resources.map((resource) => [resource, EVERY_SCOPE]));
  return {
    async find(id) {
      const family = await run((tx) => findFamily(tx, id));
      return (
        family && {
          jti: id,
          kind: 'Grant',
          accountId: family.accountId,
          clientId: family.clientId,
          resources: everything,
        }
      );
    },
    destroy: (id) => run((tx) => revokeFamily(tx, id)),
  };
}

function tokens(run: Run, kind: CredentialKind, onFound?: OnFound): Partial<Adapter> {
  return {
    upsert: (token, payload, seconds) => run((tx) => storeToken(tx, kind, token, payload, seconds!)),
    async find(token) {
      const payload = await run((tx) => findToken(tx, kind, token));
      if (payload) onFound?.(payload);
      return payload;
    },
    consume: (token) => run((tx) => consumeToken(tx, token)),
    destroy: (token) => run((tx) => deleteToken(tx, kind, token)),
  };
}

function records(run: Run, model: string): Partial<Adapter> {
  const keyOf = (id: string): Buffer => hashToken(`${model} ${id}`);
  return {
    async upsert(id, payload, seconds) {
      await run((tx) =>
        tx.run(
          `INSERT INTO gateway.oauth_records (hash, person_id, payload, expires_at)
           VALUES ($1, $2, $3, now() + least($4::float8, 86400 * 365) * interval '1 second')
           ON CONFLICT (hash) DO UPDATE SET person_id = excluded.person_id, payload = excluded.payload`,
          [keyOf(id), payload.result?.login?.accountId, JSON.stringify(payload), seconds],
        ),
      );
    },
    async find(id) {
      const row = await run((tx) =>
        tx.row<{ payload: string }>(
          'SELECT payload FROM gateway.oauth_records WHERE hash = $1 AND expires_at > now()',
          [keyOf(id)],
        ),
      );
      return row && (JSON.parse(row.payload) as AdapterPayload);
    },
    async destroy(id) {
      await run((tx) => tx.run('DELETE FROM gateway.oauth_records WHERE hash = $1', [keyOf(id)]));
    },
  };
}

/** Runs in the `system` role, and turns an outage into OAuth's word for one. */
export function runnerOn(database: Database): Run {
  return (work) =>
    database.system(work).catch((error: unknown) => {
      if (!(error instanceof ApiError)) throw error;
      throw oauthError(error.status === 503 ? 'temporarily_unavailable' : error.code, error.message, error.status);
    });
}

/** Keeps each of oidc-provider's models in Keely's own tables, so that row security and cascades reach its tokens. */
export function adapterOn(run: Run, resources: string[], onExchange: OnFound): AdapterFactory {
  const stores: Record<string, Partial<Adapter>> = {
    Client: clients(run),
    Grant: families(run, resources),
    AuthorizationCode: tokens(run, 'code', onExchange),
    AccessToken: tokens(run, 'access_token'),
    RefreshToken: tokens(run, 'refresh_token', onExchange),
    Interaction: records(run, 'Interaction'),
    ReplayDetection: records(run, 'ReplayDetection'),
  };
  return (model) => ({ ...FORGETFUL, ...stores[model] });
}
