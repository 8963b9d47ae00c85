import type { Readable } from 'node:stream';
import { invalidRequest } from '@keely/contracts';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyInstance, FastifyReply, FastifyServerOptions } from 'fastify';
import { sendError } from './error.filter.js';

declare module 'fastify' {
  interface FastifyRequest {
    sentType?: string;
  }
}

const JSON_LIMIT_BYTES = 1024 * 1024;

export function createHttpServer(options: FastifyServerOptions = {}): FastifyAdapter {
  const adapter = new FastifyAdapter({
    bodyLimit: JSON_LIMIT_BYTES,
    // Draining is done by readiness, and a request that still arrives is served.
    return503OnClosing: false,
    skipMiddie: true,
    routerOptions: { maxParamLength: 2048 },
    frameworkErrors: (_error: Error, _request: unknown, reply: FastifyReply) =>
      sendError(reply, invalidRequest('The address is malformed.')),
    ...options,
  } as never);
  const fastify = adapter.getInstance<FastifyInstance>();
  const parseJson = fastify.getDefaultJsonParser('error', 'error');
  fastify.removeAllContentTypeParsers();
  // Many clients send the JSON content type on every request, with a body or without.
  fastify.addContentTypeParser('application/json', { parseAs: 'string' }, (request, body: string, done) =>
    body === '' ? done(null, undefined) : void parseJson(request, body, done),
  );
  return adapter;
}

/**
 * Registers routes whose `request.body` is the unread stream, whatever its content type. For anything that must see
 * the bytes as they were sent: signatures, uploads and proxying.
 */
export async function withRawBodies(
  fastify: FastifyInstance,
  addRoutes: (scope: FastifyInstance) => void,
): Promise<void> {
  await fastify.register(async (scope) => {
    // Nest installs its error filter after these routes are added, so they would not inherit it.
    scope.setErrorHandler((error, request, reply) => fastify.errorHandler(error, request, reply));
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', (_request, body: Readable, done) => done(null, body));
    // Fastify refuses a malformed content type before it asks any parser, so it is shown a plain one meanwhile.
    scope.decorateRequest('sentType', undefined);
    scope.addHook('preParsing', (request, _reply, _body, done) => {
      request.sentType = request.raw.headers['content-type'];
      if (request.sentType !== undefined) request.raw.headers['content-type'] = 'application/octet-stream';
      done();
    });
    scope.addHook('preValidation', (request, _reply, done) => {
      if (request.sentType !== undefined) request.raw.headers['content-type'] = request.sentType;
      done();
    });
    addRoutes(scope);
  });
}
