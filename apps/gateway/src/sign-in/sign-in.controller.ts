import { ApiError } from '@keely/contracts';
import { RequestValidation } from '@keely/runtime';
import { Body, Get, Post, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { NewAccount } from '../accounts/account.dto.js';
import { SignUp } from '../accounts/sign-up.js';
import { CONNECTING } from '../pages/connecting.js';
import { Cookies } from '../pages/cookies.js';
import { field, type Form } from '../pages/form.js';
import { PageController } from '../pages/page.decorators.js';
import { issueSession, Sessions } from '../pages/sessions.js';
import { ZONES } from '../pages/time-zones.js';
import { Redirect, View } from '../pages/view.js';
import signInPage from './sign-in.eta';
import { SignIn } from './sign-in.js';
import signUpPage from './sign-up.eta';

/** Where to go after signing in: a path on this site, never another site. */
function nextOf(form: Form): string {
  const next = field(form, 'next');
  return /^\/(?!\/)[!-[\]-~]*$/.test(next) ? next : '/';
}

const withNext = (path: string, next: string): string =>
  next === '/' ? path : `${path}?next=${encodeURIComponent(next)}`;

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
    return this.signInView(query);
  }

  @Post('sign-in')
  async signInPosted(@Body() form: Form, @Res({ passthrough: true }) reply: FastifyReply): Promise<View | Redirect> {
    try {
      await this.signIn.withPassword(reply, field(form, 'email'), field(form, 'password'));
      return new Redirect(nextOf(form));
    } catch (error) {
      return this.signInView(form, refusalOf(error, reply));
    }
  }

  @Get('sign-up')
  signUpForm(@Query() query: Form, @Res({ passthrough: true }) reply: FastifyReply): Promise<View> {
    return this.signUpView({ next: this.cookies.get(reply.request, 'next'), ...query });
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
      return this.signUpView(form, refusalOf(error, reply));
    }
  }

  @Post('sign-out')
  async signOut(@Res({ passthrough: true }) reply: FastifyReply): Promise<Redirect> {
    await this.sessions.end(reply);
    return new Redirect('/sign-in');
  }

  private async signInView(form: Form, refusal?: ApiError): Promise<View> {
    const data = { ...(await this.shown(form, refusal)), signUpUrl: withNext('/sign-up', nextOf(form)) };
    return new View(signInPage, { title: 'Sign in', layout: 'focus', status: refusal?.status, data });
  }

  private async signUpView(form: Form, refusal?: ApiError): Promise<View> {
    const zone = field(form, 'time_zone');
    const data = {
      ...(await this.shown(form, refusal)),
      signInUrl: withNext('/sign-in', nextOf(form)),
      invite: field(form, 'invite'),
      zone,
      zones: zone && !ZONES.includes(zone) ? [zone, ...ZONES] : ZONES,
    };
    return new View(signUpPage, {
      title: 'Make your account',
      layout: 'focus',
      status: refusal?.status,
      scripts: ['sign-up.js'],
      data,
    });
  }

  private async shown(form: Form, refusal?: ApiError): Promise<object> {
    const next = nextOf(form);
    const problem = refusal?.message.replace(/^./, (letter) => letter.toUpperCase());
    return {
      next,
      problem,
      connecting: CONNECTING.test(next),
      email: field(form, 'email'),
      door: await this.signUp.door(),
    };
  }
}
