import type { Envelope } from '@keely/contracts';
import { Database } from '@keely/database';
import { OnEvents } from '@keely/messaging';
import { Controller } from '@nestjs/common';

/** The person keeps the record of what a deleted app read, with nothing of the app in it but its id. */
@Controller()
export class DeletedAppsController {
  constructor(private readonly database: Database) {}

  @OnEvents('app.deleted')
  async forgetAgents(events: Envelope<'app.deleted'>[]): Promise<void> {
    const ids = events.map(({ data }) => data.appId);
    await this.database.system((tx) =>
      tx.run('UPDATE gateway.access_log SET agent = NULL WHERE app_id = ANY ($1) AND agent IS NOT NULL', [ids]),
    );
  }
}
