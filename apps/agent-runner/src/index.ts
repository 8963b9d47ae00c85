import type { ServiceDefinition } from '@keely/runtime';
import { migrations } from '../db/migrations/index.js';
import { AgentRunnerModule } from './agent-runner.module.js';
import { AgentRow } from './agents/agent.entity.js';
import { keepSentJson } from './runs/sent-payload.js';

export const agentRunner: ServiceDefinition = {
  name: 'agent-runner',
  module: AgentRunnerModule,
  entities: [AgentRow],
  migrations,
  prepare: async (app) => keepSentJson(app.getHttpAdapter().getInstance()),
};
