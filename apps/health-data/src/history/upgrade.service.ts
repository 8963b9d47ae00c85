import { Database, Gone } from '@keely/database';
import { DIGEST_VERSION } from '@keely/history';
import { Jobs, type Job } from '@keely/jobs';
import { Injectable } from '@nestjs/common';
import { findHistory, findOutdatedPerson } from './histories.queries.js';
import { RescoringService } from './rescoring.service.js';

/** One person at a time, for a third of the time, leaves room for imports and syncs. */
const [WORK_MS, REST_MS] = [5000, 10_000];
const MOST_WAIT_MS = 60_000;

/** After a release that changes the scoring, scores everyone again. */
@Injectable()
export class UpgradeService {
  constructor(
    private readonly database: Database,
    private readonly rescoring: RescoringService,
    jobs: Jobs,
  ) {
    jobs.every('rescore outdated', REST_MS, (job) =>
      this.rescoreSome(job).catch((error: unknown) => {
        // A deleted person's history is erased in a moment.
        if (!(error instanceof Gone)) throw error;
      }),
    );
  }

  private async rescoreSome({ trace }: Job<unknown>): Promise<void> {
    for (const until = Date.now() + WORK_MS; Date.now() < until;) {
      const personId = await this.database.system(findOutdatedPerson);
      if (personId === null) return;
      // From here the person's own job answers for it, so a history that cannot be scored holds up nobody else.
      await this.database.forPerson(personId, async (tx) =>
        this.rescoring.request(tx, { ...(await findHistory(tx, personId)), digestVersion: DIGEST_VERSION }),
      );
      await this.rescoring.wait(personId, trace, MOST_WAIT_MS);
    }
  }
}
