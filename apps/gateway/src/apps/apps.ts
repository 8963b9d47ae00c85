import { randomUUID } from 'node:crypto';
import { found, hashToken, newToken, type Caller } from '@keely/contracts';
import { Database, type Tx } from '@keely/database';
import { Outbox } from '@keely/messaging';
import { PageQuery, Secrets } from '@keely/runtime';
import { Injectable } from '@nestjs/common';
import { newestFirst } from '../http/newest-first.js';
import { Origins } from '../http/origins.js';
import { checkPrerequisites } from '../http/scope-list.js';
import type { AppChange, AppPage, AppView, CreatedApp, NewApp, NotifyTarget } from './app.dto.js';
import { App } from './app.entity.js';

export type SecretName = 'client_secret' | 'api_key' | 'notify_secret';

/** Row security leaves a caller only their own apps. */
async function findApp(tx: Tx, id: string): Promise<App> {
  return found(await tx.orm.findOneBy(App, { id, kind: 'developer' }), 'app');
}

/** The apps that developers register. */
@Injectable()
export class Apps {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly secrets: Secrets,
    private readonly origins: Origins,
  ) {}

  create(caller: Caller, app: NewApp): Promise<CreatedApp> {
    return this.database.writeAs(caller, async (tx, { personId }) => {
      const id = randomUUID();
      await tx.orm.insert(App, {
        ...app,
        id,
        owner_id: personId,
        kind: 'developer',
        scopes: checkPrerequisites(app.scopes),
      });
      return {
        ...(await this.view(tx, id)),
        client_secret: await this.replace(tx, id, 'client_secret'),
        api_key: await this.replace(tx, id, 'api_key'),
        notify_secret: await this.replace(tx, id, 'notify_secret'),
      };
    });
  }

  list(caller: Caller, query: PageQuery): Promise<AppPage> {
    return this.database.as(caller, (tx) => this.views(tx, query));
  }

  read(caller: Caller, id: string): Promise<AppView> {
    return this.database.as(caller, (tx) => this.view(tx, id));
  }

  change(caller: Caller, id: string, change: AppChange): Promise<AppView> {
    return this.database.writeAs(caller, async (tx) => {
      const app = await findApp(tx, id);
      await tx.orm.update(App, { id }, { ...change, scopes: checkPrerequisites(change.scopes ?? app.scopes) });
      if (change.scopes) await tx.run('SELECT consent.trim_grants($1)', [id]);
      return this.view(tx, id);
    });
  }

  delete(caller: Caller, id: string): Promise<void> {
    return this.database.writeAs(caller, async (tx) => {
      await findApp(tx, id);
      await tx.orm.delete(App, { id });
      await this.outbox.add(tx, 'app.deleted', { appId: id });
    });
  }

  rotate(caller: Caller, id: string, name: SecretName): Promise<string> {
    return this.database.writeAs(caller, async (tx) => {
      await findApp(tx, id);
      return this.replace(tx, id, name);
    });
  }

  async notifyTarget(id: string): Promise<NotifyTarget> {
    const app = await this.database.system((tx) => findApp(tx, id));
    return { url: app.notify_url, secret: this.secrets.open(app.sealed_notify_secret!, id) };
  }

  private async replace(tx: Tx, id: string, name: SecretName): Promise<string> {
    const secret = newToken({ client_secret: 'kcs', api_key: 'kak', notify_secret: 'whsec' }[name]);
    if (name === 'api_key') await tx.run('SELECT consent.set_api_key($1, $2)', [id, hashToken(secret)]);
    else if (name === 'client_secret') await tx.orm.update(App, { id }, { client_secret_hash: hashToken(secret) });
    else await tx.orm.update(App, { id }, { sealed_notify_secret: this.secrets.seal(secret, id) });
    return secret;
  }

  private async view(tx: Tx, id: string): Promise<AppView> {
    return found((await this.views(tx, new PageQuery(), id)).data[0], 'app');
  }

  private views(tx: Tx, query: PageQuery, id?: string): Promise<AppPage> {
    const list = {
      columns: `t.id AS client_id, name, redirect_uris, scopes, notify_url, $4::text || t.id AS connect_url,
        (SELECT subject FROM consent.grants WHERE app_id = t.id AND person_id = t.owner_id) AS owner_person,
        suspended_at IS NOT NULL AS suspended`,
      table: 'consent.apps',
      where: `kind = 'developer' AND ($5::uuid IS NULL OR t.id = $5)`,
      values: [`${this.origins.main}/connect/`, id],
    };
    return newestFirst<AppView>(tx, list, query);
  }
}
