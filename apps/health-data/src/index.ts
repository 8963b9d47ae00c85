import type { ServiceDefinition } from '@keely/runtime';
import { migrations } from '../db/migrations/index.js';
import { HealthDataModule } from './health-data.module.js';

export const healthData: ServiceDefinition = {
  name: 'health-data',
  module: HealthDataModule,
  entities: [],
  migrations,
};
