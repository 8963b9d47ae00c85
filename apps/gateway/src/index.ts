import { readSettings, type ServiceDefinition } from '@keely/runtime';
import cookie from '@fastify/cookie';
import type { FastifyInstance } from 'fastify';
import { migrations } from '../db/migrations/index.js';
import { Person } from './accounts/person.entity.js';
import { App } from './apps/app.entity.js';
import { Grant } from './connections/grant.entity.js';
import { Credential } from './credentials/credential.entity.js';
import { serveApi } from './dispatch/serve-api.js';
import { GatewayModule } from './gateway.module.js';
import { GatewaySettings } from './gateway.settings.js';
import { allowBrowserClients } from './http/cors.js';
import { OAuthServer } from './oauth/oauth-server.js';
import { acceptForms } from './pages/form.js';
import { acceptUploads } from './web/imports/uploads.js';

export { hashPassword } from './accounts/password-hash.js';
export { normalEmail } from './accounts/person.entity.js';
export { GatewaySettings };

export { saveGrant } from './connections/save-grant.js';

export const gateway: ServiceDefinition = {
  name: 'gateway',
  module: GatewayModule,
  entities: [App, Credential, Grant, Person],
  migrations,
  httpOptions() {
    const proxies = readSettings(GatewaySettings).KEELY_TRUST_PROXY;
    return { trustProxy: proxies > 0 && ((_address, hop) => hop < proxies) };
  },
  async prepare(app) {
    const fastify = app.getHttpAdapter().getInstance() as unknown as FastifyInstance;
    allowBrowserClients(fastify);
    serveApi(fastify, app);
    // Only pages read cookies, so the API's requests are spared the parsing.
    await fastify.register(cookie, { hook: false });
    acceptForms(fastify);
    await acceptUploads(fastify);
    app.get(OAuthServer).serve(fastify);
  },
};
