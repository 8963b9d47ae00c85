import { found, invalidRequest, type Caller, type Identity } from '@keely/contracts';
import { Database, type Tx } from '@keely/database';
import { Outbox } from '@keely/messaging';
import { localInstant, PageQuery } from '@keely/runtime';
import { withPrerequisitesMet, type Scope } from '@keely/scopes';
import { Injectable } from '@nestjs/common';
import { AccessLog } from '../access-log/access-log.js';
import { App } from '../apps/app.entity.js';
import { newestFirst } from '../http/newest-first.js';
import type { Connection, ConnectionPage } from './connection.dto.js';
import { Grant } from './grant.entity.js';

async function listConnections(tx: Tx, who: Identity, query: PageQuery, appId?: string): Promise<ConnectionPage> {
  const { data, next_cursor } = await newestFirst<Connection>(
    tx,
    {
      columns: `app_id AS client_id, consent.app_card(app_id) ->> 'name' AS name, consent.app_card(app_id) ->> 'kind' AS kind,
        scopes, asked, created_at AS connected_at, last_used_at`,
      table: 'consent.grants',
      where: 'person_id = $4 AND ($5::uuid IS NULL OR app_id = $5)',
      values: [who.personId, appId],
    },
    query,
  );
  const inLocalTime = (connection: Connection): Connection => ({
    ...connection,
    connected_at: localInstant(connection.connected_at, who.timeZone),
    last_used_at: localInstant(connection.last_used_at, who.timeZone),
  });
  return { data: data.map(inLocalTime), next_cursor };
}

async function findConnection(tx: Tx, who: Identity, appId: string): Promise<Connection> {
  return found((await listConnections(tx, who, new PageQuery(), appId)).data[0], 'connection');
}

/** The person's side of their grants. */
@Injectable()
export class Connections {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly accessLog: AccessLog,
  ) {}

  async list(caller: Caller, query: PageQuery): Promise<ConnectionPage> {
    await this.accessLog.flush();
    return this.database.as(caller, (tx, who) => listConnections(tx, who, query));
  }

  async read(caller: Caller, appId: string): Promise<Connection> {
    await this.accessLog.flush();
    return this.database.as(caller, (tx, who) => findConnection(tx, who, appId));
  }

  change(caller: Caller, appId: string, wanted: Scope[]): Promise<Connection> {
    return this.database.writeAs(caller, async (tx, who) => {
      const where = { person_id: who.personId!, app_id: appId };
      const grant = found(await tx.orm.findOne(Grant, { where, lock: { mode: 'for_no_key_update' } }), 'connection');
      const unasked = wanted.find((scope) => !grant.asked.includes(scope));
      if (unasked)
        throw invalidRequest(`This app has not asked for ${unasked}. It asked for: ${grant.asked.join(', ')}.`);
      await tx.orm.update(Grant, where, { scopes: withPrerequisitesMet(wanted) });
      return findConnection(tx, who, appId);
    });
  }

  disconnect(caller: Caller, appId: string): Promise<void> {
    return this.database.writeAs(caller, (tx, { personId }) => this.revoke(tx, personId!, appId));
  }

  /** Every token and code goes with the grant's row. A scoped key's app exists only for its grant, so it goes too. */
  async revoke(tx: Tx, personId: string, appId: string): Promise<void> {
    const grant = found(await tx.orm.findOneBy(Grant, { person_id: personId, app_id: appId }), 'connection');
    await tx.orm.delete(Grant, { id: grant.id });
    await this.outbox.add(tx, 'grant.revoked', { grantId: grant.id, appId, personId });
    const { affected } = await tx.orm.delete(App, { id: appId, kind: 'key' });
    if (affected) await this.outbox.add(tx, 'app.deleted', { appId });
  }
}
