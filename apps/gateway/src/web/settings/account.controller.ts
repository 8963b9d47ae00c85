import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { ApiError, type ErrorBody } from '@keely/contracts';
import { Body, Get, Post, Res, StreamableFile } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import type { Account, Invitation } from '../../accounts/account.dto.js';
import { field, type Form } from '../../pages/form.js';
import { PageController, SignedIn, Visitor } from '../../pages/page.decorators.js';
import { noticeView } from '../../pages/render.js';
import { Sessions } from '../../pages/sessions.js';
import { Redirect, type View } from '../../pages/view.js';
import { Apis } from '../frame/apis.js';
import { submit, type Outcome, type Refused } from '../frame/forms.js';
import { screen } from '../frame/screen.js';
import { Show } from '../frame/show.js';
import accountPage from './account.eta';
import { tab } from './tabs.js';

const HERE = '/settings/account';

@PageController(HERE)
export class AccountPageController {
  constructor(
    private readonly apis: Apis,
    private readonly sessions: Sessions,
  ) {}

  @Get()
  @SignedIn()
  account(@Visitor() visitor: Visitor): Promise<View> {
    return this.page(visitor);
  }

  @Post('password')
  @SignedIn()
  changePassword(@Visitor() visitor: Visitor, @Body() form: Form): Outcome {
    const act = async (): Promise<Redirect> => {
      const change = { password: field(form, 'password'), new_password: field(form, 'new_password') };
      await this.apis.person(visitor).post('/v1/account/password', change);
      return new Redirect(HERE, { text: 'Your password is changed, and every other browser is signed out.' });
    };
    return submit(form, act, (refused) => this.page(visitor, refused));
  }

  @Post('invitations')
  @SignedIn()
  async invite(@Visitor() visitor: Visitor): Promise<Redirect> {
    const { url, expires_at } = await this.apis.person(visitor).post<Invitation>('/v1/invitations');
    const text = `An invitation for one person, good until ${new Show(visitor).instant(expires_at, 'd MMMM')}`;
    return new Redirect(HERE, { text, secrets: { Link: url } });
  }

  @Get('export')
  @SignedIn()
  async export(@Visitor() visitor: Visitor, @Res({ passthrough: true }) reply: FastifyReply): Promise<StreamableFile> {
    const { status, headers, body } = await this.apis.person(visitor).download('/v1/account/export');
    const stream = body instanceof Readable ? body : Readable.from(body);
    if (status !== 200) {
      const { error, message } = (await json(stream)) as ErrorBody;
      throw new ApiError(status, error, message);
    }
    void reply.header('cache-control', 'no-store');
    return new StreamableFile(stream, { type: 'application/zip', disposition: headers['content-disposition'] });
  }

  @Post('delete')
  @SignedIn()
  delete(@Visitor() visitor: Visitor, @Body() form: Form, @Res({ passthrough: true }) reply: FastifyReply): Outcome {
    const act = async (): Promise<Redirect> => {
      await this.apis.person(visitor).delete('/v1/account', { password: field(form, 'password') });
      await this.sessions.end(reply);
      return new Redirect(`${HERE}/deleted`);
    };
    return submit(form, act, (refused) => this.page(visitor, refused));
  }

  @Get('deleted')
  deleted(@Visitor() visitor: Visitor | undefined): View | Redirect {
    if (visitor) return new Redirect(HERE);
    return noticeView(
      'Your account is deleted',
      'Every key and connection has stopped, and your data is being erased.',
    );
  }

  private async page(visitor: Visitor, refused?: Refused): Promise<View> {
    const account = await this.apis.person(visitor).get<Account>('/v1/account');
    return screen(accountPage, { ...tab('Account'), refused, data: { account } });
  }
}
