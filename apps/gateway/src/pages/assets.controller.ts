import { found } from '@keely/contracts';
import { Open } from '@keely/runtime';
import { Controller, Get, NotFoundException, Param, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { ASSETS } from './assets.js';
import { noticeView, render } from './render.js';
import { Sessions } from './sessions.js';

@Controller()
@Open()
export class AssetsController {
  constructor(private readonly sessions: Sessions) {}

  @Get('assets/:name')
  asset(@Param('name') name: string, @Res() reply: FastifyReply): void {
    const { text, type, url } = found(ASSETS.get(name), 'file');
    const keep = reply.request.url === url ? 'public, max-age=31536000, immutable' : 'no-cache';
    void reply.headers({ 'content-type': type, 'cache-control': keep, 'x-content-type-options': 'nosniff' }).send(text);
  }

  /** Whatever no other route takes: a page for a browser, and the API's error for anything else. */
  @Get('*')
  async missing(@Res() reply: FastifyReply): Promise<void> {
    if (!reply.request.headers.accept?.includes('text/html')) throw new NotFoundException();
    const { headers, html } = render(
      noticeView('There is nothing here', 'Check the address, or start again from the home page.'),
      { visitor: await this.sessions.visitorOf(reply.request) },
    );
    void reply.status(404).headers(headers).send(html);
  }
}
