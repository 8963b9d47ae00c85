import type { ServiceDefinition } from '@keely/runtime';
import { migrations } from '../db/migrations/index.js';
import { AgentRunnerModule } from './agent-runner.module.js';

export const agentRunner: ServiceDefinition = {
  name: 'agent-runner',
  module: AgentRunnerModule,
  entities: [],
  migrations,
};
