import { ALL, allow, ownApp, ownPerson, type SchemaAccess } from '../rules.js';
import { CONSENT_FUNCTIONS } from './consent-functions.js';
import { GATEWAY_FUNCTIONS } from './gateway-functions.js';

export const CONSENT_ACCESS: SchemaAccess = {
  name: 'consent',
  service: 'gateway',
  functions: [...CONSENT_FUNCTIONS, ...GATEWAY_FUNCTIONS],
  tables: [
    {
      name: 'people',
      rules: [allow('caller', ['SELECT', 'UPDATE', 'DELETE'], ownPerson('id')), allow('system', ALL)],
    },
    { name: 'apps', rules: [allow('caller', ALL, ownPerson('owner_id')), allow('system', ALL)] },
    {
      name: 'grants',
      rules: [allow('caller', ALL, ownPerson()), allow('caller', ['SELECT'], ownApp()), allow('system', ALL)],
    },
    { name: 'secret_keys', rules: [] },
    { name: 'token_families', rules: [allow('system', ALL)] },
    { name: 'credentials', rules: [allow('caller', ALL, ownPerson()), allow('system', ALL)] },
  ],
};
