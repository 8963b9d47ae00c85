import type { ServiceDefinition } from '@keely/runtime';
import { migrations } from '../db/migrations/index.js';
import { GatewayModule } from './gateway.module.js';

export const gateway: ServiceDefinition = {
  name: 'gateway',
  module: GatewayModule,
  entities: [],
  migrations,
};
