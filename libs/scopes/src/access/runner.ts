import { ALL, allow, ownApp, workerApp, type Condition, type SchemaAccess } from '../rules.js';
import { QUEUE_TABLES } from './queues.js';

/** The grant still opens every scope that the run read. */
const nothingWithdrawn: Condition = { sql: '(cardinality(consent.withdrawn(grant_id, scopes)) = 0)' };
/** Erasure follows a disconnection by an event, which can be late. */
const stillConnected: Condition = { sql: '(NOT consent.grant_ended(grant_id))' };
const worker = allow('worker', ALL, workerApp());

export const RUNNER_ACCESS: SchemaAccess = {
  name: 'runner',
  service: 'agent-runner',
  functions: [],
  tables: [
    ...QUEUE_TABLES,
    { name: 'agents', rules: [allow('caller', ALL, ownApp()), worker] },
    // Erasure and the purge find their runs by outline, and then take each app's way in.
    { name: 'runs', rules: [allow('caller', ['SELECT'], ownApp()), worker, allow('system', ['SELECT'])] },
    { name: 'run_contents', rules: [allow('caller', ['SELECT'], ownApp(), nothingWithdrawn, stillConnected), worker] },
    { name: 'models', rules: [allow('worker', ['SELECT'])] },
    { name: 'model_allowances', rules: [allow('worker', ['SELECT', 'UPDATE', 'DELETE'], workerApp())] },
  ],
};
