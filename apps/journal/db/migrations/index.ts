import type { Migrations } from '@keely/database';
import feed from './1798675200001-feed.sql';
import journal from './1798675200002-journal.sql';
import access from './1798675200099-access.sql';

export const migrations: Migrations = {
  Feed1798675200001: feed,
  Journal1798675200002: journal,
  Access1798675200099: access,
};
