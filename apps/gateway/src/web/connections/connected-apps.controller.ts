import { IdParam } from '@keely/runtime';
import { Body, Get, Post, Query, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { AccessEntry } from '../../access-log/access-log.dto.js';
import type { Connection } from '../../connections/connection.dto.js';
import { LOOPBACK_HOSTS, Origins } from '../../http/origins.js';
import { field, type Form } from '../../pages/form.js';
import { PageController, SignedIn, Visitor } from '../../pages/page.decorators.js';
import { Redirect, type View } from '../../pages/view.js';
import { initialOf } from '../../pages/wording.js';
import { withQuery } from '../frame/api.js';
import { Apis } from '../frame/apis.js';
import { scopesIn, submit, type Outcome, type Refused } from '../frame/forms.js';
import { screen, type Link, type Screen } from '../frame/screen.js';
import assistantPage from './assistant.eta';
import connectionPage from './connection.eta';
import listPage from './connections.eta';
import logPage from './log.eta';
import requests from './requests.eta';

const section = '/connections';
const TABS: Link[] = [
  ['Apps', section],
  ['Access log', '/connections/log'],
  ['Connect an assistant', '/connections/assistant'],
];

const KINDS: Record<Connection['kind'], string> = {
  developer: 'Registered by someone with an account here',
  dynamic: 'Registered itself, unverified',
  document: 'Registered itself, unverified',
  key: 'A key that you made',
};

const tab = (current: string): Screen => ({ title: 'Connected apps', section, tabs: { links: TABS, current } });

@PageController(section)
@SignedIn()
export class ConnectedAppsController {
  constructor(
    private readonly apis: Apis,
    private readonly origins: Origins,
  ) {}

  @Get()
  async list(@Visitor() visitor: Visitor): Promise<View> {
    const connections = await this.apis.person(visitor).all<Connection>('/v1/account/connections');
    return screen(listPage, { ...tab('Apps'), data: { connections, kinds: KINDS, initialOf } });
  }

  @Get('log')
  async log(@Visitor() visitor: Visitor, @Query() query: Form): Promise<View> {
    const [api, app] = [this.apis.person(visitor), field(query, 'app')];
    const [{ data, next }, connections] = await Promise.all([
      api.page<AccessEntry>('/v1/account/access-log', { client_id: app, cursor: field(query, 'cursor'), limit: 50 }),
      api.all<Connection>('/v1/account/connections'),
    ]);
    return screen(logPage, {
      ...tab('Access log'),
      parts: { requests },
      data: { app, connections, entries: data, older: next && withQuery('/connections/log', { app, cursor: next }) },
    });
  }

  @Get('assistant')
  assistant(@Req() request: FastifyRequest): View {
    const origin = this.origins.of(request);
    const data = { address: `${origin}/mcp`, local: LOOPBACK_HOSTS.includes(new URL(origin).hostname) };
    return screen(assistantPage, { ...tab('Connect an assistant'), data });
  }

  @Get(':id')
  connection(@Visitor() visitor: Visitor, @IdParam('connection') id: string): Promise<View> {
    return this.page(visitor, id);
  }

  @Post(':id')
  change(@Visitor() visitor: Visitor, @IdParam('connection') id: string, @Body() form: Form): Outcome {
    const act = async (): Promise<Redirect> => {
      await this.apis.person(visitor).patch(`/v1/account/connections/${id}`, { scopes: scopesIn(form) });
      return new Redirect(`/connections/${id}`, { text: 'Saved. It holds from the app’s very next request.' });
    };
    return submit(form, act, (refused) => this.page(visitor, id, refused));
  }

  @Post(':id/disconnect')
  async disconnect(@Visitor() visitor: Visitor, @IdParam('connection') id: string): Promise<Redirect> {
    await this.apis.person(visitor).delete(`/v1/account/connections/${id}`);
    return new Redirect(section, { text: 'Disconnected. The app can read nothing more.' });
  }

  private async page(visitor: Visitor, id: string, refused?: Refused): Promise<View> {
    const api = this.apis.person(visitor);
    const [connection, log] = await Promise.all([
      api.get<Connection>(`/v1/account/connections/${id}`),
      api.page<AccessEntry>('/v1/account/access-log', { client_id: id, limit: 8 }),
    ]);
    return screen(connectionPage, {
      title: connection.name,
      section,
      crumbs: [['Connected apps', section]],
      lead: `${KINDS[connection.kind]}.`,
      action: ['See exactly what this app sees', `/connections/${id}/preview`],
      scripts: ['consent.js'],
      refused,
      parts: { requests },
      data: { connection, entries: log.data },
    });
  }
}
