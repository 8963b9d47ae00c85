import { ApiError, found, hashToken, newToken } from '@keely/contracts';
import { Database } from '@keely/database';
import { Injectable } from '@nestjs/common';
import type { AppView } from '../../apps/app.dto.js';
import { Grant } from '../../connections/grant.entity.js';
import { issue } from '../../credentials/issue.js';
import { Dispatch } from '../../dispatch/dispatch.js';
import type { Visitor } from '../../pages/sessions.js';
import { Api } from './api.js';

const PREVIEW_MS = 60_000;

/** The three credentials that a page can speak with. The minted ones last a minute and never leave the server. */
@Injectable()
export class Apis {
  constructor(
    private readonly database: Database,
    private readonly dispatch: Dispatch,
  ) {}

  person({ token, trace }: Visitor): Api {
    return new Api(this.dispatch, token, trace);
  }

  /** As an app that the visitor owns. It has a rate limit of its own, so the console never uses up the app's. */
  async app(visitor: Visitor, appId: string): Promise<{ app: AppView; api: Api }> {
    const app = await this.person(visitor).get<AppView>(`/v1/apps/${appId}`);
    if (app.suspended) throw new ApiError(403, 'app_suspended', 'Whoever runs this Keely has suspended this app.');
    const key = newToken('kak');
    await this.database.writeAs(visitor, (tx) =>
      tx.run('SELECT consent.mint_console_key($1, $2)', [appId, hashToken(key)]),
    );
    return { app, api: new Api(this.dispatch, key, visitor.trace) };
  }

  /** Under the grant that the visitor gave an app. It cannot write, and stays out of the access log. */
  async preview(visitor: Visitor, appId: string): Promise<Api> {
    const { token } = await this.database.writeAs(visitor, async (tx) => {
      const parties = { person_id: visitor.id, app_id: appId };
      const grant = found(await tx.orm.findOneBy(Grant, parties), 'connection');
      const expires_at = new Date(Date.now() + PREVIEW_MS);
      return issue(tx, { kind: 'preview', ...parties, grant_id: grant.id, expires_at });
    });
    return new Api(this.dispatch, token, visitor.trace);
  }
}
