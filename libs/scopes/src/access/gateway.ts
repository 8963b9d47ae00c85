import { ALL, allow, ownPerson, type SchemaAccess } from '../rules.js';
import { QUEUE_TABLES } from './queues.js';

export const GATEWAY_ACCESS: SchemaAccess = {
  name: 'gateway',
  service: 'gateway',
  functions: [],
  tables: [
    ...QUEUE_TABLES,
    { name: 'access_log', rules: [allow('caller', ['SELECT'], ownPerson()), allow('system', ALL)] },
    { name: 'feed_epoch', rules: [allow('caller', ['SELECT'])] },
    { name: 'invitations', rules: [allow('caller', ['INSERT'], ownPerson('invited_by')), allow('system', ALL)] },
    { name: 'oauth_records', rules: [allow('system', ALL)] },
  ],
};
