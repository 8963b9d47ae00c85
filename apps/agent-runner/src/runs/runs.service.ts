import { randomUUID } from 'node:crypto';
import { ApiError, found, isOver, notFound, type Caller, type Firing } from '@keely/contracts';
import { Database, type Tx } from '@keely/database';
import { Injectable } from '@nestjs/common';
import { AgentRow } from '../agents/agent.entity.js';
import { draftRuns } from '../intake/draft.js';
import { Intake } from '../intake/intake.service.js';
import { lockRun, type LockedRun } from '../work/progress.queries.js';
import { Contents, PAYLOAD, RESULT, stepPart } from './contents.js';
import { forAppOf } from './for-app-of.js';
import { RunQueue } from './run-queue.js';
import type { Run, RunPage, RunsQuery } from './run.dto.js';
import { NOT_CONNECTED } from './run.js';
import { findRun, listRuns, withdrawnOf } from './runs.queries.js';
import { showRun } from './show-run.js';

async function requireAgent(tx: Tx, id: string, what: string): Promise<void> {
  if (!(await tx.orm.existsBy(AgentRow, { id }))) throw notFound(what);
}

async function whyNotRetry(tx: Tx, run: LockedRun): Promise<string | undefined> {
  if (run.status !== 'failed' && run.status !== 'cancelled') return `Its status is ${run.status}`;
  if (run.errorCode === NOT_CONNECTED.error) return 'Its person is not connected';
  if (run.erased || run.errorCode === 'payload_expired') return 'Its content was erased';
  const withdrawn = await withdrawnOf(tx, run);
  return withdrawn.length > 0 ? `It read what the person has since withdrawn: ${withdrawn.join(', ')}` : undefined;
}

@Injectable()
export class Runs {
  constructor(
    private readonly database: Database,
    private readonly intake: Intake,
    private readonly queue: RunQueue,
  ) {}

  list(caller: Caller, agentId: string, query: RunsQuery): Promise<RunPage> {
    return this.database.as(caller, async (tx) => {
      await requireAgent(tx, agentId, 'agent');
      return listRuns(tx, agentId, query);
    });
  }

  /** Until its event arrives, a run is answered from the firing ledger. */
  async read(caller: Caller, id: string): Promise<Run> {
    const stored = await this.database.as(caller, (tx) => findRun(tx, id));
    if (stored) return stored;
    const firing = await this.inLedger(caller, id);
    return forAppOf(this.database, caller, async (tx, appId) => {
      if (firing.appId !== appId) throw notFound('run');
      await requireAgent(tx, firing.agentId, 'run');
      const draft = (await draftRuns(tx, appId, [firing]))[0]!;
      const contents = new Contents();
      if (draft.payloadBase64 !== null) contents.parts.set(PAYLOAD, Buffer.from(draft.payloadBase64, 'base64'));
      const queued = { ...draft, status: 'queued', errorCode: null, finishedAt: null } as const;
      return showRun(queued, contents, await withdrawnOf(tx, draft));
    });
  }

  async start(caller: Caller, agentId: string, person: string | null, json: string): Promise<Run> {
    const runId = randomUUID();
    await forAppOf(this.database, caller, async (tx, appId) => {
      await requireAgent(tx, agentId, 'agent');
      await this.intake.store(tx, appId, [
        {
          ...{ runId, agentId, appId, person, kind: 'manual', triggerId: null, deliveryId: null, personFrom: null },
          grantId: null,
          scopes: [],
          contentType: 'application/json',
          payloadBase64: Buffer.from(json).toString('base64'),
          receivedAt: new Date().toISOString(),
        },
      ]);
    });
    return this.read(caller, runId);
  }

  cancel(caller: Caller, id: string): Promise<Run> {
    return this.steer(caller, id, async (tx, { status }) => {
      if (isOver(status)) return;
      await tx.run(`UPDATE runner.runs SET status = 'cancelled', finished_at = now() WHERE id = $1`, [id]);
    });
  }

  /** The steps that are done stay done, and the time limit starts afresh. */
  retry(caller: Caller, id: string): Promise<Run> {
    return this.steer(caller, id, async (tx, run) => {
      const cause = await whyNotRetry(tx, run);
      if (cause) throw new ApiError(409, 'not_retryable', `This run cannot be retried. ${cause}.`);
      const last = run.steps.at(-1);
      const undone = last?.status === 'failed' || last?.status === 'waiting' ? [last] : [];
      const steps = run.steps.filter((step) => !undone.includes(step)).map((step) => ({ ...step, workedMs: 0 }));
      const parts = [RESULT, ...undone.map((step) => stepPart(step.id))];
      await tx.run('DELETE FROM runner.run_contents WHERE run_id = $1 AND part = ANY ($2)', [id, parts]);
      await tx.run(
        `UPDATE runner.runs SET status = 'queued', attempt = attempt + 1, steps = $2, error_code = NULL, finished_at = NULL
         WHERE id = $1`,
        [id, JSON.stringify(steps)],
      );
      await this.queue.add(tx, [{ ...run, attempt: run.attempt + 1 }]);
    });
  }

  /** A run that is still only in the ledger is stored first, so that a cancel cannot be overtaken by its event. */
  private async steer(caller: Caller, id: string, change: (tx: Tx, run: LockedRun) => Promise<void>): Promise<Run> {
    const stored = await this.database.as(caller, (tx) => tx.row('SELECT FROM runner.runs WHERE id = $1', [id]));
    const firing = stored ? undefined : await this.inLedger(caller, id);
    await forAppOf(this.database, caller, async (tx, appId) => {
      if (firing?.appId === appId) await this.intake.store(tx, appId, [firing]);
      await change(tx, found(await lockRun(tx, id), 'run'));
    });
    return this.read(caller, id);
  }

  private async inLedger(caller: Caller, id: string): Promise<Firing> {
    return found((await this.intake.firings([id], caller.trace))[0], 'run');
  }
}
