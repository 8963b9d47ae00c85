import { ApiError, tooLarge } from '@keely/contracts';
import { Peers } from '@keely/runtime';
import { TOOLS, type ApiRequest } from '@keely/tools';
import { Injectable } from '@nestjs/common';
import { DAY_MS, TryLater, type ActiveRun, type Outcome, type Try } from '../work/program.js';
import { NOTIFY } from './agent-tools.js';
import { Notifier } from './notifier.js';
import { RunTokens } from './run-tokens.js';

const MOST_OUTPUT = 1_000_000;
const OUTAGE = { forMs: DAY_MS, firstPauseMs: 250, longestPauseMs: 5000 };
const OUR_FAULT = { ...OUTAGE, forMs: 5000 };

@Injectable()
export class ToolCaller {
  constructor(
    private readonly peers: Peers,
    private readonly tokens: RunTokens,
    private readonly notifier: Notifier,
  ) {}

  async call(run: ActiveRun, name: string, input: unknown, attempt: Try): Promise<Outcome> {
    try {
      if (name === NOTIFY.name) return await this.notifier.send(run, input, attempt);
      if (!run.grantId) {
        const remedy =
          run.kind === 'manual' ? 'Start another, with a person.' : 'Use a trigger that has a person or personFrom.';
        throw new ApiError(403, 'no_person', `This run acts for nobody, so it cannot use ${name}. ${remedy}`);
      }
      const tool = TOOLS.find((each) => each.name === name)!;
      const result = await tool.run(
        { today: run.today, request: (request) => this.request(run, request, attempt) },
        input,
      );
      if (JSON.stringify(result.output).length <= MOST_OUTPUT) return result;
      throw tooLarge(`${name} answered with more than a million characters. Give it a lower limit.`);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      // The grant is gone, or a restore lost the token. The next try finds out which.
      if (error.status === 401) this.tokens.forget(run);
      if ([401, 429, 503].includes(error.status)) throw new TryLater(error, OUTAGE, error.headers['retry-after']);
      throw error.status >= 500 ? new TryLater(error, OUR_FAULT) : error;
    }
  }

  private async request(
    run: ActiveRun,
    { method, path, body }: ApiRequest,
    { stepId, signal, mayRepeat }: Try,
  ): Promise<unknown> {
    const token = await this.tokens.of(run);
    const headers = method === 'POST' ? { 'idempotency-key': `${run.id}:${stepId}` } : undefined;
    try {
      return await this.peers.call('gateway', path, { method, token, trace: run.trace, body, headers, signal });
    } catch (error) {
      const deletedEarlier = method === 'DELETE' && mayRepeat && error instanceof ApiError && error.status === 404;
      if (!deletedEarlier) throw error;
    }
  }
}
