import type { SchemaAccess } from '../rules.js';
import { QUEUE_TABLES } from './queues.js';

export const TRIGGERS_ACCESS: SchemaAccess = {
  name: 'triggers',
  service: 'triggers-ingest',
  functions: [],
  tables: [...QUEUE_TABLES],
};
