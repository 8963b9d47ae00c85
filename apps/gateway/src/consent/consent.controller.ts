import { Database } from '@keely/database';
import { Body, Get, Post, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import type { InteractionResults } from 'oidc-provider';
import { scopesToShow } from '../http/scope-list.js';
import { storeDocumentClient } from '../oauth/clients.js';
import { OAuthServer, type PendingRequest } from '../oauth/oauth-server.js';
import { startFamily } from '../oauth/token-store.js';
import { field, type Form } from '../pages/form.js';
import { PageController, SignedIn, Visitor } from '../pages/page.decorators.js';
import { Redirect, View } from '../pages/view.js';
import { Consent, type Ask } from './consent.js';

const UNREGISTERED = {
  error: 'invalid_scope',
  error_description: 'The app has registered none of the scopes that it asked for.',
};
const DENIED = { error: 'access_denied', error_description: 'The person did not allow it.' };

function askOf({ app, scope, redirectUri, uid }: PendingRequest): Ask {
  return { app, redirectUri, scopes: scopesToShow(scope, app.scopes), action: `/consent/${uid}` };
}

/** The step of OAuth at which the person decides. */
@PageController('consent/:uid')
@SignedIn()
export class ConsentController {
  constructor(
    private readonly database: Database,
    private readonly oauth: OAuthServer,
    private readonly consent: Consent,
  ) {}

  @Get()
  async show(@Visitor() visitor: Visitor, @Res({ passthrough: true }) reply: FastifyReply): Promise<View | Redirect> {
    const pending = await this.oauth.pendingRequest(reply);
    const ask = askOf(pending);
    return ask.scopes.length > 0 ? this.consent.page(visitor, ask) : new Redirect(await pending.finish(UNREGISTERED));
  }

  @Post()
  async answer(
    @Visitor() visitor: Visitor,
    @Body() form: Form,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<View | Redirect> {
    const pending = await this.oauth.pendingRequest(reply);
    const finish = async (result: InteractionResults): Promise<Redirect> => new Redirect(await pending.finish(result));
    if (askOf(pending).scopes.length === 0) return finish(UNREGISTERED);
    if (pending.app.kind === 'document' && field(form, 'decision') === 'allow') {
      pending.app.id = await this.database.system((tx) => storeDocumentClient(tx, pending.app));
    }
    const outcome = await this.consent.answer(visitor, askOf(pending), form);
    if (outcome instanceof View) return outcome;
    if (outcome === 'denied') return finish(DENIED);
    const familyId = await this.database.system((tx) => startFamily(tx, outcome.grantId, pending.clientId));
    return finish({ login: { accountId: visitor.id }, consent: { grantId: familyId } });
  }
}
