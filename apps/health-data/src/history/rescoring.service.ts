import { setTimeout } from 'node:timers/promises';
import type { Tx } from '@keely/database';
import { Jobs } from '@keely/jobs';
import { Injectable } from '@nestjs/common';
import { SCORING_THREADS } from '../threads/threads.service.js';
import { markStale, saveHistory } from './histories.queries.js';
import type { HistoryRow } from './history.entity.js';
import { HistoryService } from './history.service.js';

const JOB = 'rescore';

/** For changes that can touch any date: new settings, undone imports and upgrades. */
@Injectable()
export class RescoringService {
  constructor(
    private readonly history: HistoryService,
    private readonly jobs: Jobs,
  ) {
    jobs.handle<{ personId: string }>(JOB, SCORING_THREADS, async ({ data, trace }) => {
      await history.refresh(data.personId, trace);
    });
  }

  /** Saves the history, and makes sure that it is scored again. */
  async request(tx: Tx, history: HistoryRow): Promise<void> {
    await saveHistory(tx, markStale(history));
    await this.jobs.add(tx, JOB, { data: { personId: history.personId }, tenant: history.personId });
  }

  /** Lets a request's answer wait for the new figures, but no longer than `mostMs`. Faults are left to the job. */
  async wait(personId: string, trace: string, mostMs: number): Promise<void> {
    const scored = this.history.refresh(personId, trace).catch(() => null);
    await Promise.race([scored, setTimeout(mostMs, null, { ref: false })]);
  }
}
