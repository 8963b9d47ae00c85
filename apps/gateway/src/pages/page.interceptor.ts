import { Injectable, type CallHandler, type ExecutionContext, type NestInterceptor } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { FastifyReply } from 'fastify';
import { map, type Observable } from 'rxjs';
import { Csrf } from './csrf.js';
import { Flashes } from './flashes.js';
import type { Form } from './form.js';
import { render } from './render.js';
import { Sessions, type Visitor } from './sessions.js';
import { isAnothers } from './unsent.js';
import { Redirect, SignInNeeded, View } from './view.js';

export const SIGNED_IN = 'keely:signed-in';

declare module 'fastify' {
  interface FastifyRequest {
    visitor?: Visitor;
  }
}

/** Finds the visitor and checks a form's token before a page's handler, and renders what it returns. */
@Injectable()
export class PageInterceptor implements NestInterceptor {
  constructor(
    private readonly reflector: Reflector,
    private readonly sessions: Sessions,
    private readonly csrf: Csrf,
    private readonly flashes: Flashes,
  ) {}

  async intercept(context: ExecutionContext, handler: CallHandler): Promise<Observable<unknown>> {
    const reply = context.switchToHttp().getResponse<FastifyReply>();
    const { request } = reply;
    request.visitor = await this.sessions.visitorOf(request);
    if (!request.visitor && this.reflector.getAllAndOverride(SIGNED_IN, [context.getHandler(), context.getClass()])) {
      throw new SignInNeeded();
    }
    if (isAnothers(request.body as Form, request.visitor?.id)) throw new SignInNeeded();
    if (!['GET', 'HEAD'].includes(request.method)) this.csrf.check(request);

    return handler.handle().pipe(
      map((result: unknown) => {
        if (result instanceof Redirect) {
          if (result.flash) this.flashes.leave(reply, result.to, result.flash);
          return void reply.status(303).header('location', result.to);
        }
        if (!(result instanceof View)) return result;
        const [visitor, flash] = [request.visitor, this.flashes.take(reply)];
        const { status, headers, html } = render(result, { visitor, flash, csrf: this.csrf.tokenFor(reply) });
        void reply.status(status).headers(headers);
        return html;
      }),
    );
  }
}
