import type { ServiceDefinition } from '@keely/runtime';
import { migrations } from '../db/migrations/index.js';
import { TriggersIngestModule } from './triggers-ingest.module.js';

export const triggersIngest: ServiceDefinition = {
  name: 'triggers-ingest',
  module: TriggersIngestModule,
  entities: [],
  migrations,
};
