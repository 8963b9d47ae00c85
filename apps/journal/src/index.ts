import type { ServiceDefinition } from '@keely/runtime';
import type { FastifyInstance } from 'fastify';
import { migrations } from '../db/migrations/index.js';
import { EntryRow } from './entries/entry.entity.js';
import { HAND_OVER_LIMIT_BYTES, HAND_OVER_ROUTE } from './imports/imports.controller.js';
import { JournalModule } from './journal.module.js';
import { TagRow } from './tags/tag.entity.js';

export const journal: ServiceDefinition = {
  name: 'journal',
  module: JournalModule,
  entities: [EntryRow, TagRow],
  migrations,
  async prepare(app) {
    const fastify: FastifyInstance = app.getHttpAdapter().getInstance();
    fastify.addHook('onRoute', (route) => {
      if (route.url === HAND_OVER_ROUTE) route.bodyLimit = HAND_OVER_LIMIT_BYTES;
    });
  },
};
