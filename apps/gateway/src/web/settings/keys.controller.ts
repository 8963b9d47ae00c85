import { IdParam } from '@keely/runtime';
import { Body, Get, Post, Query } from '@nestjs/common';
import type { IssuedKey, Key } from '../../keys/key.dto.js';
import { field, type Form } from '../../pages/form.js';
import { PageController, SignedIn, Visitor } from '../../pages/page.decorators.js';
import { Redirect, type View } from '../../pages/view.js';
import { Apis } from '../frame/apis.js';
import { scopesIn, submit, type Outcome, type Refused } from '../frame/forms.js';
import { screen } from '../frame/screen.js';
import keysPage from './keys.eta';
import { tab } from './tabs.js';

const HERE = '/settings/keys';

function powersIn(form: Form): object {
  const kind = field(form, 'kind');
  if (kind === 'personal_key') return {};
  return kind === 'sync_key' ? { send_only: true } : { scopes: scopesIn(form) };
}

@PageController(HERE)
@SignedIn()
export class KeysPageController {
  constructor(private readonly apis: Apis) {}

  @Get()
  keys(@Visitor() visitor: Visitor, @Query() query: Form): Promise<View> {
    return this.page(visitor, query);
  }

  @Post()
  create(@Visitor() visitor: Visitor, @Body() form: Form): Outcome {
    const act = async (): Promise<Redirect> => {
      const wanted = { name: field(form, 'name'), ...powersIn(form) };
      const { key } = await this.apis.person(visitor).post<IssuedKey>('/v1/account/keys', wanted);
      return new Redirect(HERE, { text: 'Your key is ready', secrets: { Key: key } });
    };
    return submit(form, act, (refused) => this.page(visitor, form, refused));
  }

  @Post(':id/revoke')
  async revoke(@Visitor() visitor: Visitor, @IdParam('key') id: string): Promise<Redirect> {
    await this.apis.person(visitor).delete(`/v1/account/keys/${id}`);
    return new Redirect(HERE, { text: 'The key is revoked.' });
  }

  private async page(visitor: Visitor, asked: Form, refused?: Refused): Promise<View> {
    const keys = await this.apis.person(visitor).all<Key>('/v1/account/keys');
    return screen(keysPage, {
      ...tab('Keys'),
      refused,
      scripts: ['consent.js'],
      data: { keys, wanted: field(asked, 'kind') },
    });
  }
}
