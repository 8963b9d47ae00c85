import { ApiError, isOutage } from '@keely/contracts';
import { RequestValidation } from '@keely/runtime';
import { Body, Get, Post, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { NewAccount } from '../accounts/account.dto.js';
import { SignUp } from '../accounts/sign-up.js';
import { CONNECTING } from '../pages/connecting.js';
import { Cookies } from '../pages/cookies.js';
import { field, localPath, type Form } from '../pages/form.js';
import { PageController } from '../pages/page.decorators.js';
import { issueSession, Sessions } from '../pages/sessions.js';
import { carriedBy, unsentView } from '../pages/unsent.js';
import { Redirect, type View } from '../pages/view.js';
import { problemOf } from '../pages/wording.js';
import { SignIn } from './sign-in.js';
import { signInView, signUpView, withNext, type Entrance } from './sign-in.views.js';

const nextOf = (form: Form): string => localPath(field(form, 'next'));

/** Shows the form again with a refusal that the visitor can mend. */
function refusalOf(error: unknown, reply: FastifyReply): ApiError {
  if (!(error instanceof ApiError)) throw error;
  void reply.headers(error.headers);
  return error;
}

@PageController()
export class SignInController {
  private readonly validation = new RequestValidation();

  constructor(
    private readonly signIn: SignIn,
    private readonly signUp: SignUp,
    private readonly sessions: Sessions,
    private readonly cookies: Cookies,
  ) {}

  @Get('sign-in')
  async signInForm(@Query() query: Form, @Res({ passthrough: true }) reply: FastifyReply): Promise<View | Redirect> {
    const next = nextOf(query);
    if ((await this.signUp.door()) === 'first') return new Redirect(withNext('/sign-up', next));
    // Someone with no account may now open their invitation's link, which knows nothing of the app that is waiting.
    if (CONNECTING.test(next)) this.cookies.set(reply, 'next', next, 3600);
    return signInView(await this.entrance(query));
  }

  @Post('sign-in')
  async signInPosted(@Body() form: Form, @Res({ passthrough: true }) reply: FastifyReply): Promise<View | Redirect> {
    const unsent = carriedBy(form);
    try {
      await this.signIn.withPassword(reply, field(form, 'email'), field(form, 'password'));
    } catch (error) {
      return signInView({ ...(await this.entrance(form, refusalOf(error, reply))), unsent });
    }
    if (!unsent) return new Redirect(nextOf(form));
    reply.request.visitor = await this.sessions.visitorOf(reply.request);
    const next = nextOf(form);
    return unsent.author === reply.request.visitor?.id ? unsentView(unsent, next) : signInView({ next, unsent });
  }

  @Get('sign-up')
  signUpForm(@Query() query: Form, @Res({ passthrough: true }) reply: FastifyReply): Promise<View> {
    return this.signUpPage({ next: this.cookies.get(reply.request, 'next'), ...query });
  }

  @Post('sign-up')
  async signUpPosted(@Body() form: Form, @Res({ passthrough: true }) reply: FastifyReply): Promise<View | Redirect> {
    const given = {
      email: field(form, 'email').trim(),
      password: field(form, 'password'),
      time_zone: field(form, 'time_zone') || 'UTC',
      // People paste the whole link as often as the code.
      invite: field(form, 'invite').split('invite=').at(-1)!.trim() || undefined,
    };
    try {
      const account = (await this.validation.transform(given, { type: 'body', metatype: NewAccount })) as NewAccount;
      await this.signIn.welcome(
        reply,
        account.email,
        await this.signUp.create(account, reply.request.ip, issueSession),
      );
      return new Redirect(nextOf(form));
    } catch (error) {
      return this.signUpPage(form, refusalOf(error, reply));
    }
  }

  @Post('sign-out')
  async signOut(@Res({ passthrough: true }) reply: FastifyReply): Promise<Redirect> {
    await this.sessions.end(reply);
    return new Redirect('/sign-in');
  }

  private async signUpPage(form: Form, refusal?: ApiError): Promise<View> {
    const typed = { invite: field(form, 'invite'), zone: field(form, 'time_zone') };
    return signUpView({ ...(await this.entrance(form, refusal)), ...typed });
  }

  private async entrance(form: Form, refusal?: ApiError): Promise<Entrance> {
    return {
      next: nextOf(form),
      email: field(form, 'email'),
      status: refusal?.status,
      problem: refusal && problemOf(refusal),
      // Asking would meet the same outage, and lose the form.
      door: isOutage(refusal) ? undefined : await this.signUp.door(),
    };
  }
}
