import { invalidRequest, notFound } from '@keely/contracts';
import { Database, FOREIGN_KEY_VIOLATION, sqlState } from '@keely/database';
import { Peers } from '@keely/runtime';
import { SCOPES, type Scope } from '@keely/scopes';
import { Injectable } from '@nestjs/common';
import { App } from '../apps/app.entity.js';
import { Grant } from '../connections/grant.entity.js';
import { saveGrant } from '../connections/save-grant.js';
import { LOOPBACK_HOSTS } from '../http/origins.js';
import { field, fields, type Form } from '../pages/form.js';
import type { Visitor } from '../pages/sessions.js';
import { View } from '../pages/view.js';
import { initialOf } from '../pages/wording.js';
import consentPage from './consent.eta';
import { unmetTick } from './ticks.js';

/** What an app asks of a person. */
export interface Ask {
  app: Pick<App, 'id' | 'kind' | 'name' | 'owner_id' | 'document_url'>;
  scopes: Scope[];
  /** Where the form is posted. */
  action: string;
  /** None for `connect_url`. */
  redirectUri?: string;
  ref?: string;
}

function destinationOf(redirectUri: string): { name: string; onDevice: boolean } {
  const { protocol, host, hostname } = new URL(redirectUri);
  if (!['http:', 'https:'].includes(protocol)) return { name: `${protocol}//${host}`, onDevice: true };
  return { name: host, onDevice: LOOPBACK_HOSTS.includes(hostname) };
}

/** The consent page, and what becomes of its answer. */
@Injectable()
export class Consent {
  constructor(
    private readonly database: Database,
    private readonly peers: Peers,
  ) {}

  async page(visitor: Visitor, ask: Ask, refused?: { ticked: Scope[]; problem: string }): Promise<View> {
    const { app, redirectUri, action } = ask;
    const grant = await this.database.as(visitor, (tx) =>
      tx.orm.findOneBy(Grant, { person_id: visitor.id, app_id: app.id }),
    );
    const lines = ask.scopes.map((scope) => {
      const { label, description, requires, behindSwitch, ticked } = SCOPES[scope];
      return {
        scope,
        label,
        description,
        requires,
        ticked: refused?.ticked.includes(scope) ?? ticked,
        // The boxes always start the same, so an earlier answer is shown beside its line.
        earlier: grant?.asked.includes(scope) ? grant.scopes.includes(scope) : null,
        switchedOff: behindSwitch && !requires && !visitor.journal_sharing,
      };
    });
    return new View(consentPage, {
      title: `Connect ${app.name}`,
      layout: 'focus',
      scripts: ['consent.js'],
      formsLeaveSite: Boolean(redirectUri),
      status: refused && 400,
      data: {
        app,
        action,
        lines,
        initial: initialOf(app.name),
        yours: app.owner_id === visitor.id,
        publisher: app.document_url && new URL(app.document_url).host,
        destination: redirectUri && destinationOf(redirectUri),
        connected: grant !== null,
        providers: await this.modelProviders(visitor, app),
        problem: refused?.problem,
      },
    });
  }

  /** Stores an allowed answer. One that cannot be taken as it is gets the page again. */
  async answer(visitor: Visitor, ask: Ask, form: Form): Promise<{ grantId: string } | 'denied' | View> {
    const decision = field(form, 'decision');
    if (decision === 'deny') return 'denied';
    if (decision !== 'allow') throw invalidRequest('The form came without a decision. Go back and choose one.');

    const ticked = ask.scopes.filter((scope) => fields(form, 'scope').includes(scope));
    const unmet = unmetTick(ticked);
    if (unmet) return this.page(visitor, ask, { ticked, problem: unmet.message });
    // From the form, since the operator may have allowed another provider while the page was open.
    const providers = fields(form, 'provider');
    const grant = {
      person_id: visitor.id,
      app_id: ask.app.id,
      scopes: ticked,
      asked: ask.scopes,
      providers,
      ref: ask.ref,
    };
    const grantId = await this.database
      .writeAs(visitor, (tx) => saveGrant(tx, grant))
      .catch((error: unknown) => {
        throw sqlState(error) === FOREIGN_KEY_VIOLATION ? notFound('app') : error;
      });
    await this.database.system((tx) => tx.orm.update(App, { id: ask.app.id }, { last_connected_at: new Date() }));
    return { grantId };
  }

  /** Null if the runner cannot say, and then the answer allows none. Only a developer's app can have agents. */
  private async modelProviders({ trace }: Visitor, { id, kind }: Ask['app']): Promise<string[] | null> {
    if (kind !== 'developer') return [];
    const call = { token: this.peers.serviceToken, trace, signal: AbortSignal.timeout(5000) };
    return this.peers.call<{ providers: string[] }>('agent-runner', `/internal/apps/${id}/model-providers`, call).then(
      ({ providers }) => providers,
      () => null,
    );
  }
}
