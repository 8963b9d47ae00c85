export * from './access/index.js';
export * from './render.js';
export type { Command, Condition, DefinerFunction, Rule, SchemaAccess, Table } from './rules.js';
export * from './scopes.js';
export * from './services.js';
