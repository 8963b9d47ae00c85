import type { Migrations } from '@keely/database';
import consent from './1798675200001-consent.sql';
import access from './1798675200099-access.sql';

export const migrations: Migrations = {
  Consent1798675200001: consent,
  Access1798675200099: access,
};
