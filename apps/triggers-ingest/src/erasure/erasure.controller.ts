import type { Envelope } from '@keely/contracts';
import { Database } from '@keely/database';
import { OnEvents } from '@keely/messaging';
import { Controller } from '@nestjs/common';
import { awaitWriters } from '../ledger/connections.queries.js';
import { endTriggers, erasePerson, forgetDeletedAgents, rememberDeletedAgent } from './erasure.queries.js';
import { Purge } from './purge.js';

@Controller()
export class ErasureController {
  constructor(
    private readonly database: Database,
    private readonly purge: Purge,
  ) {}

  @OnEvents('agent.deleted')
  async agentDeleted(events: Envelope<'agent.deleted'>[]): Promise<void> {
    for (const { data } of events) {
      await this.database.system((tx) => rememberDeletedAgent(tx, data.appId, data.agentId));
      await this.eraseTriggers(data.appId, data.agentId);
    }
  }

  @OnEvents('app.deleted')
  async appDeleted(events: Envelope<'app.deleted'>[]): Promise<void> {
    for (const { data } of events) {
      await this.database.system((tx) => forgetDeletedAgents(tx, data.appId));
      await this.eraseTriggers(data.appId, null);
    }
  }

  @OnEvents('grant.revoked')
  async grantRevoked(events: Envelope<'grant.revoked'>[]): Promise<void> {
    await this.database.system(awaitWriters);
    for (const { data } of events) await this.database.system((tx) => erasePerson(tx, data.personId, data.grantId));
  }

  @OnEvents('person.deleted')
  async personDeleted(events: Envelope<'person.deleted'>[]): Promise<void> {
    await this.database.system(awaitWriters);
    for (const { data } of events) await this.database.system((tx) => erasePerson(tx, data.personId, null));
  }

  private async eraseTriggers(appId: string, agentId: string | null): Promise<void> {
    // Only to wait for a trigger that is being made. Any later one finds its agent or its key gone.
    await this.database.erase('app', appId, async () => undefined);
    await this.database.system(async (tx) => this.purge.removeSoon(tx, await endTriggers(tx, appId, agentId)));
  }
}
