import { ALL, allow, type Table } from '../rules.js';

/** Every service has these. They hold ids only, and a request can add to them but not read them. */
export const QUEUE_TABLES: Table[] = [
  { name: 'outbox', rules: [allow('caller', ['INSERT']), allow('worker', ['INSERT']), allow('system', ALL)] },
  { name: 'jobs', rules: [allow('caller', ['INSERT']), allow('worker', ALL), allow('system', ALL)] },
  { name: 'migrations', rules: [allow('system', ['SELECT'])] },
];
