import type { Readable } from 'node:stream';
import { invalidRequest, tooLarge } from '@keely/contracts';
import type { FastifyInstance, FastifyRequest } from 'fastify';

const UNREAD = 'application/x-keely-unread';

/** Leaves these routes' bodies unread, whatever their content type, so that the caller is checked before any is held. */
export function leaveBodiesUnread(fastify: FastifyInstance, routes: string[]): void {
  fastify.addContentTypeParser(UNREAD, (_request, _body, done) => done(null));
  fastify.addHook('onRoute', (route) => {
    if (route.method !== 'POST' || !routes.includes(route.url)) return;
    route.preParsing = (request, _reply, _body, done) => {
      request.raw.headers['content-type'] = UNREAD;
      done();
    };
  });
}

export interface BodyLimit {
  bytes: number;
  message: string;
}

export function checkLength(request: FastifyRequest, limit: BodyLimit): void {
  if (Number(request.headers['content-length']) > limit.bytes) throw tooLarge(limit.message);
}

/** The body, in chunks of about `size` bytes. */
export async function* chunksOf(body: Readable, size: number, limit: BodyLimit): AsyncGenerator<Buffer> {
  let [total, held] = [0, 0];
  const parts: Buffer[] = [];
  try {
    // The connection must outlive a refusal, or the sender would never read it.
    for await (const part of body.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
      if ((total += part.length) > limit.bytes) throw tooLarge(limit.message);
      parts.push(part);
      if ((held += part.length) < size) continue;
      held = 0;
      yield Buffer.concat(parts.splice(0));
    }
  } catch (error) {
    throw body.destroyed && total <= limit.bytes
      ? invalidRequest('The connection closed before the body was whole. Send it again.')
      : error;
  } finally {
    body.resume();
  }
  if (held > 0) yield Buffer.concat(parts);
}
