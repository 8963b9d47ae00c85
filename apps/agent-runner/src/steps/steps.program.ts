import { Injectable } from '@nestjs/common';
import type { StepsDefinition } from '../agents/definition.js';
import { parsePayload, payloadText } from '../runs/payload.js';
import type { Result } from '../runs/run.js';
import { AGENT_TOOLS } from '../tools/agent-tools.js';
import { ToolCaller } from '../tools/tool-caller.js';
import { doneSteps, type Action, type ActiveRun, type Program } from '../work/program.js';
import { StepRenderer, type Variables } from './templates.js';

function variablesOf(run: ActiveRun): Variables {
  return {
    payload: parsePayload(run.payload, run.contentType),
    payloadText: payloadText(run.payload),
    payloadBase64: run.payload.toString('base64'),
    steps: Object.fromEntries(doneSteps(run).map(({ id, output }) => [id, output ?? null])),
    person: run.subject,
    today: run.today,
    run: { id: run.id, kind: run.kind },
  };
}

/** Tool calls in a fixed order. The first that fails ends the run. */
@Injectable()
export class StepsProgram implements Program<StepsDefinition> {
  constructor(private readonly tools: ToolCaller) {}

  result(run: ActiveRun<StepsDefinition>): Result | undefined {
    const done = doneSteps(run);
    const error = done.at(-1)?.error;
    if (error) return { error };
    if (done.length < run.definition.steps.length) return undefined;
    return { output: done.findLast(({ status }) => status === 'succeeded')?.output ?? null };
  }

  next(run: ActiveRun<StepsDefinition>): Action {
    const { id, tool, input = {}, if: condition } = run.definition.steps[doneSteps(run).length]!;
    const renderer = new StepRenderer(variablesOf(run));
    return {
      id,
      tool,
      skipped: () => condition !== undefined && !renderer.holds(condition),
      input: () => renderer.input(input, AGENT_TOOLS.get(tool)!.input),
      perform: (rendered, attempt) => this.tools.call(run, tool, rendered, attempt),
    };
  }
}
