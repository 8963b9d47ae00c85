import type { SchemaAccess } from '../rules.js';
import { QUEUE_TABLES } from './queues.js';

export const RUNNER_ACCESS: SchemaAccess = {
  name: 'runner',
  service: 'agent-runner',
  functions: [],
  tables: [...QUEUE_TABLES],
};
