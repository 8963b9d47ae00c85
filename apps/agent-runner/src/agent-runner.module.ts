import { OutboundModule } from '@keely/outbound';
import { provideSettings } from '@keely/runtime';
import { Module } from '@nestjs/common';
import { AgentsController } from './agents/agents.controller.js';
import { Agents } from './agents/agents.service.js';
import { ErasureController } from './erasure/erasure.controller.js';
import { PurgeWorker } from './erasure/purge-worker.js';
import { IntakeController } from './intake/intake.controller.js';
import { Intake } from './intake/intake.service.js';
import { Allowances } from './models/allowances.service.js';
import { ModelCaller } from './models/model-caller.js';
import { ModelProgram } from './models/model.program.js';
import { ModelsController } from './models/models.controller.js';
import { RunQueue } from './runs/run-queue.js';
import { RunsController } from './runs/runs.controller.js';
import { Runs } from './runs/runs.service.js';
import { StepsProgram } from './steps/steps.program.js';
import { Notifier } from './tools/notifier.js';
import { RunTokens } from './tools/run-tokens.js';
import { ToolCaller } from './tools/tool-caller.js';
import { ToolsController } from './tools/tools.controller.js';
import { Recorder } from './work/recorder.js';
import { RunWorker, WorkerSettings } from './work/run-worker.js';

@Module({
  imports: [OutboundModule],
  controllers: [
    AgentsController,
    ErasureController,
    IntakeController,
    ModelsController,
    RunsController,
    ToolsController,
  ],
  providers: [
    Agents,
    Allowances,
    Intake,
    ModelCaller,
    ModelProgram,
    Notifier,
    PurgeWorker,
    Recorder,
    RunQueue,
    Runs,
    RunTokens,
    RunWorker,
    StepsProgram,
    ToolCaller,
    provideSettings(WorkerSettings),
  ],
})
export class AgentRunnerModule {}
