import { ALL, allow, ownApp, type SchemaAccess } from '../rules.js';
import { QUEUE_TABLES } from './queues.js';

/** Deliveries, events and schedules come with no credential, and one group of them spans many apps. */
const unattended = allow('system', ALL);
const readByApp = allow('caller', ['SELECT'], ownApp());

export const TRIGGERS_ACCESS: SchemaAccess = {
  name: 'triggers',
  service: 'triggers-ingest',
  functions: [],
  tables: [
    ...QUEUE_TABLES,
    {
      name: 'triggers',
      rules: [
        allow('caller', ['SELECT', 'INSERT', 'UPDATE'], ownApp()),
        allow('system', ['SELECT', 'UPDATE', 'DELETE']),
      ],
    },
    { name: 'secrets', rules: [allow('caller', ALL, ownApp()), allow('system', ['SELECT', 'DELETE'])] },
    { name: 'schedule_marks', rules: [allow('caller', ['SELECT', 'DELETE'], ownApp()), unattended] },
    { name: 'deleted_agents', rules: [readByApp, unattended] },
    { name: 'firings', rules: [readByApp, unattended] },
    { name: 'signed_strings', rules: [unattended] },
    { name: 'refusals', rules: [readByApp, unattended] },
  ],
};
