import { ApiError } from '@keely/contracts';
import { LOG, toApiError, type Logger } from '@keely/runtime';
import { Catch, Inject, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { CONNECTING } from './connecting.js';
import { errorView, render } from './render.js';
import { SignInNeeded } from './view.js';

@Catch()
export class PageErrorFilter implements ExceptionFilter {
  constructor(@Inject(LOG) private readonly log: Logger) {}

  catch(thrown: unknown, host: ArgumentsHost): void {
    const reply = host.switchToHttp().getResponse<FastifyReply>();
    const { method, url, routeOptions, visitor } = reply.request;
    let error = toApiError(thrown);
    if (thrown instanceof SignInNeeded || error?.code === 'invalid_token') {
      const returns = method === 'GET' ? url !== '/' : CONNECTING.test(url);
      return void reply.redirect(returns ? `/sign-in?next=${encodeURIComponent(url)}` : '/sign-in', 303);
    }
    if (!error) {
      this.log.error({ err: thrown, route: routeOptions.url }, 'A page failed');
      error = new ApiError(500, 'internal_error', 'The fault is on our side. The server’s log says where.');
    }
    const { status, headers, html } = render(errorView(error), { visitor });
    void reply
      .status(status)
      .headers({ ...error.headers, ...headers })
      .send(html);
  }
}
