import { parse } from 'node:querystring';
import { errorCodes, type FastifyInstance } from 'fastify';

/** A posted form or a query. Any name may be missing or repeated. */
export type Form = Record<string, unknown> | undefined;

export function fields(form: Form, name: string): string[] {
  return [form?.[name]].flat().filter((value) => typeof value === 'string');
}

export function field(form: Form, name: string): string {
  return fields(form, name)[0] ?? '';
}

/** A path on this site, never another site: the home page, if it is anything else. */
export const localPath = (path: string): string => (/^\/(?!\/)[!-[\]-~]*$/.test(path) ? path : '/');

export function acceptForms(fastify: FastifyInstance): void {
  fastify.addContentTypeParser(
    'application/x-www-form-urlencoded',
    { parseAs: 'string' },
    (request, body: string, done) => {
      if (!request.routeOptions.url?.startsWith('/v1/')) return done(null, { ...parse(body) });
      // Any site can make a browser post a form, so the API takes JSON only. Some clients give no body this type.
      done(body === '' ? null : new errorCodes.FST_ERR_CTP_INVALID_MEDIA_TYPE());
    },
  );
}
