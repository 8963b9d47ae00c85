import { Database } from '@keely/database';
import { Caller, localInstant, Only } from '@keely/runtime';
import { Controller, Get, Query } from '@nestjs/common';
import { newestFirst } from '../http/newest-first.js';
import { AccessLogPage, AccessLogQuery, type AccessEntry } from './access-log.dto.js';
import { AccessLog } from './access-log.js';

@Controller('v1/account/access-log')
@Only('person')
export class AccessLogController {
  constructor(
    private readonly database: Database,
    private readonly accessLog: AccessLog,
  ) {}

  /** List what your apps and their agents asked for, refusals included. */
  @Get()
  async list(@Caller() caller: Caller, @Query() query: AccessLogQuery): Promise<AccessLogPage> {
    await this.accessLog.flush();
    return this.database.as(caller, async (tx, { timeZone }) => {
      const { data, next_cursor } = await newestFirst<AccessEntry>(
        tx,
        {
          columns: `at, app_id AS client_id, consent.app_card(app_id) ->> 'name' AS name, agent, method, path, scopes, status`,
          table: 'gateway.access_log',
          where: '$4::uuid IS NULL OR app_id = $4',
          values: [query.client_id],
          timeColumn: 'at',
          idType: 'bigint',
        },
        query,
      );
      return { data: data.map((entry) => ({ ...entry, at: localInstant(entry.at, timeZone) })), next_cursor };
    });
  }
}
