import type { ServiceDefinition } from '@keely/runtime';
import { migrations } from '../db/migrations/index.js';
import { JournalModule } from './journal.module.js';

export const journal: ServiceDefinition = {
  name: 'journal',
  module: JournalModule,
  entities: [],
  migrations,
};
