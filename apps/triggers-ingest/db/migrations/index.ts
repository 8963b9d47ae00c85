import type { Migrations } from '@keely/database';
import tables from './1798675200001-tables.sql';
import access from './1798675200099-access.sql';

export const migrations: Migrations = { Tables1798675200001: tables, Access1798675200099: access };
