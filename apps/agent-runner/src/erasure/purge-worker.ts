import { Database } from '@keely/database';
import { Jobs } from '@keely/jobs';
import { Settings } from '@keely/runtime';
import { Injectable } from '@nestjs/common';
import { expireRuns } from './erasure.queries.js';

const HOUR_MS = 3_600_000;

/** Erases what runs were sent and what they read, once they are `KEELY_RETENTION_DAYS` old. */
@Injectable()
export class PurgeWorker {
  constructor(
    jobs: Jobs,
    private readonly database: Database,
    private readonly settings: Settings,
  ) {
    jobs.every('purge-runs', HOUR_MS, async ({ signal }) => {
      while (await this.purgeSome()) signal.throwIfAborted();
    });
  }

  private async purgeSome(): Promise<boolean> {
    const apps = await this.database.system((tx) =>
      tx.rows<{ appId: string; ids: string[] }>(
        `SELECT app_id AS "appId", array_agg(id) AS ids FROM (
           SELECT app_id, id FROM runner.runs
           WHERE erased IS NULL AND created_at < now() - $1 * interval '1 day' AND finished_at IS NOT NULL LIMIT 500) old
         GROUP BY app_id`,
        [this.settings.KEELY_RETENTION_DAYS],
      ),
    );
    for (const { appId, ids } of apps) await this.database.erase('app', appId, (tx) => expireRuns(tx, ids));
    return apps.length > 0;
  }
}
