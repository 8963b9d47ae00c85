import { SEXES, SOURCES } from '@keely/history';
import { Body, Get, Post } from '@nestjs/common';
import type { Account, AccountChange } from '../../accounts/account.dto.js';
import { field, type Form } from '../../pages/form.js';
import { PageController, SignedIn, Visitor } from '../../pages/page.decorators.js';
import { zonesWith } from '../../pages/time-zones.js';
import { Redirect, type View } from '../../pages/view.js';
import { Apis } from '../frame/apis.js';
import { submit, type Outcome, type Refused } from '../frame/forms.js';
import { screen } from '../frame/screen.js';
import { profileChange, shownFields } from './profile-fields.js';
import profilePage from './profile.eta';
import { tab } from './tabs.js';

const rankedSources = ({ source_order }: Account): string[] => [...new Set([...(source_order ?? []), ...SOURCES])];

@PageController('settings')
@SignedIn()
export class ProfileController {
  constructor(private readonly apis: Apis) {}

  @Get()
  profile(@Visitor() visitor: Visitor): Promise<View> {
    return this.page(visitor);
  }

  @Post('profile')
  saveProfile(@Visitor() visitor: Visitor, @Body() form: Form): Outcome {
    return this.save(visitor, form, 'Your profile is saved.', (account) => profileChange(account, form));
  }

  @Post('display')
  saveDisplay(@Visitor() visitor: Visitor, @Body() form: Form): Outcome {
    const change = { units: field(form, 'units') as Account['units'], time_zone: field(form, 'time_zone') };
    return this.save(visitor, form, 'Your units and time zone are saved.', () => change);
  }

  @Post('sources')
  preferSource(@Visitor() visitor: Visitor, @Body() form: Form): Outcome {
    return this.save(visitor, form, 'The order of sources is saved.', (account) => ({
      source_order: [...new Set([field(form, 'first'), ...rankedSources(account)])],
    }));
  }

  private save(visitor: Visitor, form: Form, text: string, changeOf: (account: Account) => AccountChange): Outcome {
    const api = this.apis.person(visitor);
    const act = async (): Promise<Redirect> => {
      await api.patch('/v1/account', changeOf(await api.get<Account>('/v1/account')));
      return new Redirect('/settings', { text });
    };
    return submit(form, act, (refused) => this.page(visitor, refused));
  }

  private async page(visitor: Visitor, refused?: Refused): Promise<View> {
    const account = await this.apis.person(visitor).get<Account>('/v1/account');
    return screen(profilePage, {
      ...tab('Profile'),
      refused,
      data: {
        account,
        numbers: shownFields(account, account.units === 'imperial'),
        sexes: SEXES,
        zones: zonesWith(account.time_zone),
        sources: rankedSources(account),
      },
    });
  }
}
