import type { SchemaAccess } from '../rules.js';
import { feedTables } from './feed.js';
import { QUEUE_TABLES } from './queues.js';

export const HEALTH_ACCESS: SchemaAccess = {
  name: 'health',
  service: 'health-data',
  functions: [],
  tables: [...QUEUE_TABLES, ...feedTables(['nights', 'days', 'workouts'])],
};
