import type { Envelope } from '@keely/contracts';
import { Database } from '@keely/database';
import { Jobs } from '@keely/jobs';
import { OnEvents } from '@keely/messaging';
import { Controller } from '@nestjs/common';
import { eraseRuns } from './erasure.queries.js';

@Controller()
export class ErasureController {
  constructor(
    private readonly database: Database,
    private readonly jobs: Jobs,
  ) {}

  @OnEvents('grant.revoked')
  async disconnected(events: Envelope<'grant.revoked'>[]): Promise<void> {
    for (const { appId, personId, grantId } of events.map(({ data }) => data)) {
      await this.database.erase('app', appId, (tx) => eraseRuns(tx, 'person_id', personId, grantId));
    }
  }

  /** A run that is being stored at this very moment is missed here, and erased by the worker that takes it. */
  @OnEvents('person.deleted')
  async personDeleted(events: Envelope<'person.deleted'>[]): Promise<void> {
    for (const { personId } of events.map(({ data }) => data)) {
      const apps = await this.database.system((tx) =>
        tx.rows<{ id: string }>('SELECT DISTINCT app_id AS id FROM runner.runs WHERE person_id = $1', [personId]),
      );
      for (const { id } of apps) await this.database.erase('app', id, (tx) => eraseRuns(tx, 'person_id', personId));
    }
  }

  @OnEvents('app.deleted')
  async appDeleted(events: Envelope<'app.deleted'>[]): Promise<void> {
    for (const { appId } of events.map(({ data }) => data)) {
      await this.database.erase('app', appId, async (tx) => {
        await this.jobs.drop(tx, appId);
        for (const table of ['agents', 'model_allowances'])
          await tx.run(`DELETE FROM runner.${table} WHERE app_id = $1`, [appId]);
      });
    }
  }
}
