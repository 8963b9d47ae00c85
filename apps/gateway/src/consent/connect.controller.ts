import { found, invalidRequest } from '@keely/contracts';
import { Database } from '@keely/database';
import { IdParam } from '@keely/runtime';
import { Body, Get, Post, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { IsNull } from 'typeorm';
import { App } from '../apps/app.entity.js';
import { scopesToShow } from '../http/scope-list.js';
import { field, type Form } from '../pages/form.js';
import { PageController, SignedIn, Visitor } from '../pages/page.decorators.js';
import { noticeView } from '../pages/render.js';
import { View } from '../pages/view.js';
import { Consent, type Ask } from './consent.js';

/** An app's `connect_url`: consent with no OAuth around it, for an app that has only agents. */
@PageController('connect/:id')
@SignedIn()
export class ConnectController {
  constructor(
    private readonly database: Database,
    private readonly consent: Consent,
  ) {}

  @Get()
  async show(@Visitor() visitor: Visitor, @IdParam('app') id: string, @Req() request: FastifyRequest): Promise<View> {
    return this.consent.page(visitor, await this.askOf(id, request));
  }

  @Post()
  async answer(
    @Visitor() visitor: Visitor,
    @IdParam('app') id: string,
    @Req() request: FastifyRequest,
    @Body() form: Form,
  ): Promise<View> {
    const ask = await this.askOf(id, request);
    const outcome = await this.consent.answer(visitor, ask, form);
    if (outcome instanceof View) return outcome;
    return outcome === 'denied'
      ? noticeView('Nothing has changed', `${ask.app.name} got no new access. You can close this page.`)
      : noticeView(`${ask.app.name} is connected`, 'You can close this page. It is listed under Connected apps.', {
          link: ['See or change what it sees', `/connections/${id}`],
        });
  }

  private async askOf(id: string, request: FastifyRequest): Promise<Ask> {
    const where = { id, kind: 'developer' as const, suspended_at: IsNull() };
    const app = found(await this.database.system((tx) => tx.orm.findOneBy(App, where)), 'app');
    const query = request.query as Form;
    const ref = field(query, 'ref') || undefined;
    if (ref && !/^\P{Cc}{1,255}$/u.test(ref))
      throw invalidRequest('The link’s ref must be one line of at most 255 characters.');
    const scopes = scopesToShow(field(query, 'scope'), app.scopes);
    if (scopes.length === 0) throw invalidRequest('The link asks only for scopes that this app has not registered.');
    return { app, scopes, ref, action: request.url };
  }
}
