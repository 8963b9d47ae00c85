import type { SchemaAccess } from '../rules.js';
import { feedTables } from './feed.js';
import { QUEUE_TABLES } from './queues.js';

export const JOURNAL_ACCESS: SchemaAccess = {
  name: 'journal',
  service: 'journal',
  functions: [],
  tables: [...QUEUE_TABLES, ...feedTables(['journal_entries', 'journal_tags'])],
};
