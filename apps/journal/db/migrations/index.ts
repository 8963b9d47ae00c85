import type { Migrations } from '@keely/database';
import { feedMigrations } from '@keely/feed';
import journal from './1798675200002-journal.sql';
import access from './1798675200099-access.sql';

export const migrations: Migrations = {
  ...feedMigrations,
  Journal1798675200002: journal,
  Access1798675200099: access,
};
