import { timingSafeEqual } from 'node:crypto';
import { hashToken, invalidRequest, unavailable, type ApiError } from '@keely/contracts';
import { Database } from '@keely/database';
import { Outbound } from '@keely/outbound';
import { addUnparsedRoute, LOG, Secrets, type Logger } from '@keely/runtime';
import { Inject, Injectable } from '@nestjs/common';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { InteractionResults, Provider } from 'oidc-provider';
import { AnonymousLimit } from '../http/anonymous-limit.js';
import { Origins } from '../http/origins.js';
import { appOfClient, type ClientApp } from './clients.js';
import { configure } from './configuration.js';
import { corrections, relaxClientChecks } from './corrections.js';
import { audiencesByResource } from './resources.js';

/** An authorization request that waits for the person's answer. */
export interface PendingRequest {
  uid: string;
  clientId: string;
  app: ClientApp;
  scope: string;
  redirectUri: string;
  /** Returns where the browser goes next. */
  finish(result: InteractionResults): Promise<string>;
}

const ROUTES = [
  '/.well-known/oauth-authorization-server',
  '/.well-known/openid-configuration',
  '/oauth/authorize',
  '/oauth/authorize/:uid',
  '/oauth/token',
  '/oauth/revoke',
  '/oauth/jwks',
];

const expired = (): ApiError =>
  invalidRequest(
    'This request has expired, was already answered, or began in another browser. Start again from the app.',
  );

/** oidc-provider, once for each of Keely's addresses: a client insists that the issuer is the one that it asked. */
@Injectable()
export class OAuthServer {
  private readonly providers = new Map<string, Promise<Provider>>();

  constructor(
    private readonly database: Database,
    private readonly secrets: Secrets,
    private readonly outbound: Outbound,
    private readonly origins: Origins,
    private readonly limit: AnonymousLimit,
    @Inject(LOG) private readonly log: Logger,
  ) {}

  serve(fastify: FastifyInstance): void {
    const onRequest = async (request: FastifyRequest, reply: FastifyReply): Promise<void> => {
      if (request.routeOptions.url === '/oauth/authorize') await this.limit.count('authorize', request.ip);
      const provider = await this.providerFor(request);
      await provider.callback()(request.raw, reply.hijack().raw);
    };
    for (const url of ROUTES) addUnparsedRoute(fastify, url, onRequest);
  }

  async pendingRequest({ request, raw: response }: FastifyReply): Promise<PendingRequest> {
    const provider = await this.providerFor(request);
    const explain = (error: { statusCode?: number }): never => {
      throw error.statusCode === 503 ? unavailable('The database') : error.statusCode ? expired() : error;
    };
    const { uid, params } = await provider.interactionDetails(request.raw, response).catch(explain);
    const client = await provider.Client.find(String(params.client_id)).catch(explain);
    const app = client && (await this.database.system((tx) => appOfClient(tx, client)));
    if (!app || uid !== (request.params as { uid: string }).uid) throw expired();
    return {
      uid,
      app,
      clientId: client.clientId,
      scope: String(params.scope),
      redirectUri: String(params.redirect_uri),
      // Only the path: the request's cookies are on whichever host the browser used.
      finish: async (result) =>
        new URL(await provider.interactionResult(request.raw, response, result).catch(explain)).pathname,
    };
  }

  providerFor(request: FastifyRequest): Promise<Provider> {
    const issuer = this.origins.of(request);
    const { protocol, host } = new URL(issuer);
    // oidc-provider builds its addresses from these, so the caller must have no say in them.
    Object.assign(request.raw.headers, {
      'x-forwarded-proto': protocol.slice(0, -1),
      'x-forwarded-host': host,
      'x-forwarded-for': request.ip,
    });
    if (!this.providers.has(issuer)) this.providers.set(issuer, this.create(issuer));
    return this.providers.get(issuer)!;
  }

  private async create(issuer: string): Promise<Provider> {
    // Loaded at first use, which spares every start and every operator's command the time.
    const oidc = await import('oidc-provider');
    const { database, secrets, outbound } = this;
    const audiences = audiencesByResource(this.origins);
    const countFetch = (ip: string): Promise<void> => this.limit.count('fetch-document', ip);
    const provider = new oidc.Provider(
      issuer,
      configure({ oidc, issuer, audiences, database, secrets, outbound, countFetch }),
    );
    provider.proxy = true;
    provider.Client.prototype.compareClientSecret = function (given: string): boolean {
      return timingSafeEqual(hashToken(given), Buffer.from(this.clientSecret!, 'hex'));
    };
    relaxClientChecks(provider);
    provider.use(corrections(database));
    provider.on('server_error', (_ctx, err) => this.log.error({ err }, 'An OAuth request failed'));
    provider.onerror = (err) => this.log.warn({ err }, 'An OAuth request broke off');
    return provider;
  }
}
