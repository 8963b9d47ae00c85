import {
  actingApp,
  ALL,
  allow,
  importingPerson,
  openedBy,
  ownPerson,
  workerPerson,
  type SchemaAccess,
} from '../rules.js';
import { feedTables } from './feed.js';
import { QUEUE_TABLES } from './queues.js';

const PERSON = allow('caller', ALL, ownPerson());
const HANDOVER = allow('caller', ['SELECT', 'INSERT', 'UPDATE'], importingPerson());
const WORKER = allow('worker', ALL, workerPerson());
const READER = allow('caller', ['SELECT'], openedBy('journal'));
/** "Only what it added" is this condition: no application code decides it. */
const ITS_OWN_ROWS = [openedBy('journal:write'), actingApp()];
const ROW_COLUMNS = ['id', 'person_id', 'date', 'place', 'app_id', 'imported'];

export const JOURNAL_ACCESS: SchemaAccess = {
  name: 'journal',
  service: 'journal',
  functions: [],
  tables: [
    ...QUEUE_TABLES,
    ...feedTables(
      ['journal_entries', 'journal_tags'],
      [HANDOVER, allow('caller', ['INSERT', 'UPDATE'], openedBy('journal:write'))],
    ),
    {
      name: 'entries',
      columns: [...ROW_COLUMNS, 'text'],
      rules: [READER, allow('caller', ['INSERT', 'DELETE'], ...ITS_OWN_ROWS), PERSON, HANDOVER, WORKER],
    },
    {
      name: 'tags',
      columns: [...ROW_COLUMNS, 'name', 'name_key', 'present'],
      rules: [READER, allow('caller', ['INSERT', 'UPDATE', 'DELETE'], ...ITS_OWN_ROWS), PERSON, HANDOVER, WORKER],
    },
    {
      name: 'idempotency_keys',
      columns: ['person_id', 'app_id', 'key_hash', 'request_hash', 'record_id'],
      rules: [allow('caller', ['SELECT', 'INSERT'], ...ITS_OWN_ROWS), PERSON, WORKER],
    },
    { name: 'imports', rules: [PERSON, HANDOVER, WORKER] },
    { name: 'supplies', rules: [PERSON, HANDOVER, WORKER] },
  ],
};
