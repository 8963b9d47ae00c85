export * from './catalog/check-at-start.js';
export * from './catalog/compare.js';
export * from './database.js';
export * from './faults.js';
export * from './migrations/migrate.js';
export { MIGRATION_LOCK, type RolePasswords } from './migrations/roles.js';
export * from './pool.js';
export * from './read.js';
export * from './tx.js';
