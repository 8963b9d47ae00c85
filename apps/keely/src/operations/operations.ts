import { sql } from './sql.js';
import { verify } from './verify.js';

/** Each takes the installation and JSON, and returns JSON, so that a running embedded server can carry it out. */
export const OPERATIONS = { sql, verify };
export type OperationName = keyof typeof OPERATIONS;
