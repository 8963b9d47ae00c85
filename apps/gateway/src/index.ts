import { readSettings, type ServiceDefinition } from '@keely/runtime';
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
  },
};
