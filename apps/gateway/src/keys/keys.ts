import { randomUUID } from 'node:crypto';
import { found, invalidRequest, type Caller, type Identity } from '@keely/contracts';
import { Database, type Tx } from '@keely/database';
import { localInstant, PageQuery } from '@keely/runtime';
import type { Scope } from '@keely/scopes';
import { Injectable } from '@nestjs/common';
import { AccessLog } from '../access-log/access-log.js';
import { App } from '../apps/app.entity.js';
import { Connections } from '../connections/connections.js';
import { saveGrant } from '../connections/save-grant.js';
import { Credential } from '../credentials/credential.entity.js';
import { issue } from '../credentials/issue.js';
import { newestFirst } from '../http/newest-first.js';
import { checkPrerequisites } from '../http/scope-list.js';
import type { IssuedKey, Key, KeyPage, NewKey } from './key.dto.js';

async function listKeys(tx: Tx, who: Identity, query: PageQuery, id?: string): Promise<KeyPage> {
  const { data, next_cursor } = await newestFirst<Key>(
    tx,
    {
      columns: `id, name, kind, (SELECT scopes FROM consent.grants g WHERE g.id = t.grant_id) AS scopes,
        app_id AS client_id, created_at, last_used_at`,
      table: 'consent.credentials',
      where: `kind IN ('personal_key', 'scoped_key', 'sync_key') AND ($4::uuid IS NULL OR id = $4)`,
      values: [id],
    },
    query,
  );
  const inLocalTime = (key: Key): Key => ({
    ...key,
    created_at: localInstant(key.created_at, who.timeZone),
    last_used_at: localInstant(key.last_used_at, who.timeZone),
  });
  return { data: data.map(inLocalTime), next_cursor };
}

async function findKey(tx: Tx, who: Identity, id: string): Promise<Key> {
  return found((await listKeys(tx, who, new PageQuery(), id)).data[0], 'key');
}

/** A scoped key is an app of its own with one grant, so that everything which holds for apps holds for it. */
async function issueScoped(tx: Tx, person_id: string, name: string, scopes: Scope[]): ReturnType<typeof issue> {
  const app_id = randomUUID();
  await tx.orm.insert(App, { id: app_id, owner_id: person_id, kind: 'key', name, scopes });
  const grant_id = await saveGrant(tx, { person_id, app_id, scopes, asked: scopes });
  return issue(tx, { kind: 'scoped_key', person_id, app_id, grant_id, name });
}

@Injectable()
export class Keys {
  constructor(
    private readonly database: Database,
    private readonly connections: Connections,
    private readonly accessLog: AccessLog,
  ) {}

  create(caller: Caller, { name, scopes, send_only }: NewKey): Promise<IssuedKey> {
    return this.database.writeAs(caller, async (tx, who) => {
      if (scopes && send_only) throw invalidRequest('A send_only key reads nothing, so it takes no scopes.');
      const person_id = who.personId!;
      const { id, token } = await (scopes
        ? issueScoped(tx, person_id, name, checkPrerequisites(scopes))
        : issue(tx, { kind: send_only ? 'sync_key' : 'personal_key', person_id, name }));
      return { ...(await findKey(tx, who, id)), key: token };
    });
  }

  async list(caller: Caller, query: PageQuery): Promise<KeyPage> {
    await this.accessLog.flush();
    return this.database.as(caller, (tx, who) => listKeys(tx, who, query));
  }

  revoke(caller: Caller, id: string): Promise<void> {
    return this.database.writeAs(caller, async (tx, who) => {
      const { client_id } = await findKey(tx, who, id);
      await (client_id ? this.connections.revoke(tx, who.personId!, client_id) : tx.orm.delete(Credential, { id }));
    });
  }
}
