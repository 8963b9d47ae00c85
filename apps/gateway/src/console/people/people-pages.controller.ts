import { Body, Get, Post, Query } from '@nestjs/common';
import { Consent, type Ask } from '../../consent/consent.js';
import { field, type Form } from '../../pages/form.js';
import { PageController, SignedIn, Visitor } from '../../pages/page.decorators.js';
import { Redirect, View } from '../../pages/view.js';
import { withQuery } from '../../web/frame/api.js';
import { Apis } from '../../web/frame/apis.js';
import type { Outcome } from '../../web/frame/forms.js';
import { screen } from '../../web/frame/screen.js';
import { APP_ROUTE, AppId, appPath, appTab } from '../places.js';
import searchPart from '../search.eta';
import peoplePage from './people.eta';

@PageController(`${APP_ROUTE}/people`)
@SignedIn()
export class PeoplePagesController {
  constructor(
    private readonly apis: Apis,
    private readonly consent: Consent,
  ) {}

  @Get()
  async list(@Visitor() visitor: Visitor, @AppId() appId: string, @Query() query: Form): Promise<View> {
    const { app, api } = await this.apis.app(visitor, appId);
    const [here, search] = [`${appPath(appId)}/people`, field(query, 'search').trim()];
    const { data, next } = await api.page('/v1/connections', { search, cursor: field(query, 'cursor') });
    const older = next && withQuery(here, { search, cursor: next });
    return screen(peoplePage, {
      ...appTab(app, 'People'),
      parts: { search: searchPart },
      data: { app, here, search, people: data, older },
    });
  }

  /** The same consent page as at `connect_url`, but it leads back to the console. */
  @Get('connect')
  async ask(@Visitor() visitor: Visitor, @AppId() appId: string): Promise<View> {
    return this.consent.page(visitor, await this.askOf(visitor, appId));
  }

  @Post('connect')
  async connect(@Visitor() visitor: Visitor, @AppId() appId: string, @Body() form: Form): Outcome {
    const outcome = await this.consent.answer(visitor, await this.askOf(visitor, appId), form);
    if (outcome instanceof View) return outcome;
    const text = outcome === 'denied' ? 'Nothing has changed.' : 'You are connected. Your agents can now act for you.';
    return new Redirect(appPath(appId), { text });
  }

  private async askOf(visitor: Visitor, id: string): Promise<Ask> {
    const { name, scopes } = (await this.apis.app(visitor, id)).app;
    const app = { id, name, kind: 'developer', owner_id: visitor.id, document_url: null } as const;
    return { app, scopes, action: `${appPath(id)}/people/connect` };
  }
}
