import { createParamDecorator } from '@nestjs/common';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { parse, stringify } from 'lossless-json';

const sentTexts = new WeakMap<FastifyRequest, string>();

/** Parsing a body rounds its large integers, so its text is kept too. */
export function keepSentJson(fastify: FastifyInstance): void {
  const parseJson = fastify.getDefaultJsonParser('error', 'error');
  fastify.removeContentTypeParser('application/json');
  fastify.addContentTypeParser('application/json', { parseAs: 'string' }, (request, text: string, done) => {
    if (text === '') return done(null, undefined);
    sentTexts.set(request, text);
    void parseJson(request, text, done);
  });
}

/** The body's text. */
export const SentJson = createParamDecorator(
  (_, context) => sentTexts.get(context.switchToHttp().getRequest()) ?? '{}',
);

/** The `payload` of a body that was validated, as JSON with the digits that were sent. */
export function payloadIn(sentJson: string): string {
  const body = parse(sentJson.trim(), null, { onDuplicateKey: ({ newValue }) => newValue }) as { payload?: unknown };
  return stringify(body.payload) ?? '{}';
}
