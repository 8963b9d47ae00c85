import type { SchemaAccess } from '../rules.js';
import { QUEUE_TABLES } from './queues.js';

export const GATEWAY_ACCESS: SchemaAccess = {
  name: 'gateway',
  service: 'gateway',
  functions: [],
  tables: [...QUEUE_TABLES],
};
