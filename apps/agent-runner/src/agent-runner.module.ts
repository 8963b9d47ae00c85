import { Module } from '@nestjs/common';
import { AgentsController } from './agents/agents.controller.js';
import { Agents } from './agents/agents.service.js';
import { Allowances } from './models/allowances.service.js';
import { ModelsController } from './models/models.controller.js';
import { ToolsController } from './tools/tools.controller.js';

@Module({ controllers: [AgentsController, ModelsController, ToolsController], providers: [Agents, Allowances] })
export class AgentRunnerModule {}
