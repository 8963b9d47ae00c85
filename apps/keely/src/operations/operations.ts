import * as accounts from './accounts.js';
import { discardDeadLetters, listDeadLetters, redriveDeadLetters } from './dead-letters.js';
import * as models from './models.js';
import { reseal } from './reseal.js';
import { sql } from './sql.js';
import { verify } from './verify.js';

/** Each takes the installation and JSON, and returns JSON, so that a running embedded server can carry it out. */
export const OPERATIONS = {
  ...accounts,
  ...models,
  listDeadLetters,
  redriveDeadLetters,
  discardDeadLetters,
  reseal,
  sql,
  verify,
};
export type OperationName = keyof typeof OPERATIONS;
