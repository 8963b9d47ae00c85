import { Module } from '@nestjs/common';
import { AgentPagesModule } from './agents/agents.module.js';
import { AppPagesModule } from './apps/apps.module.js';
import { PeoplePagesModule } from './people/people.module.js';
import { RunPagesModule } from './runs/runs.module.js';
import { TriggerPagesModule } from './triggers/triggers.module.js';

/** The developer's pages. */
@Module({ imports: [AgentPagesModule, AppPagesModule, PeoplePagesModule, RunPagesModule, TriggerPagesModule] })
export class ConsoleModule {}
