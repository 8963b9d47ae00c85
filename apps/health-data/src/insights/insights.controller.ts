import { Database } from '@keely/database';
import { tagEffects, type LoggedTag, type Night } from '@keely/history';
import { Caller, Needs, Peers } from '@keely/runtime';
import { Controller, Get } from '@nestjs/common';
import { InsightList } from './insight.dto.js';

@Controller('v1/insights')
export class InsightsController {
  constructor(
    private readonly database: Database,
    private readonly peers: Peers,
  ) {}

  /** Read what each tag does to the next morning's Recovery. A tag needs five scored mornings with it and five without. */
  @Get()
  @Needs('nights', 'journal')
  async insights(@Caller() caller: Caller): Promise<InsightList> {
    const nights = await this.database.as(caller, (tx, { personId }) =>
      tx.rows<Pick<Night, 'date' | 'recovery'>>(
        `SELECT date, body->'recovery' AS recovery FROM health.nights WHERE person_id = $1`,
        [personId],
      ),
    );
    const tags = await this.peers.call<LoggedTag[]>('journal', '/internal/tags', caller);
    return { data: tagEffects(nights, tags), next_cursor: null };
  }
}
