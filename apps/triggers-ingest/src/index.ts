import type { ServiceDefinition } from '@keely/runtime';
import { migrations } from '../db/migrations/index.js';
import { addHooksRoute } from './hooks/hooks.route.js';
import { TriggersIngestModule } from './triggers-ingest.module.js';
import { SecretEntity } from './triggers/secret.entity.js';
import { TriggerEntity } from './triggers/trigger.entity.js';

export const triggersIngest: ServiceDefinition = {
  name: 'triggers-ingest',
  module: TriggersIngestModule,
  entities: [TriggerEntity, SecretEntity],
  migrations,
  prepare: addHooksRoute,
};
