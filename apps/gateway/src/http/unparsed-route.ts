import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';

/** A route for every method that is answered before Fastify looks at the content type or reads the body. */
export function addUnparsedRoute(
  fastify: FastifyInstance,
  url: string,
  onRequest: (request: FastifyRequest, reply: FastifyReply) => Promise<unknown>,
): void {
  fastify.all(
    url,
    {
      onRequest,
      // Nest installs its error filter after this route is added, so it would not be inherited.
      errorHandler: (error, request, reply) => fastify.errorHandler(error, request, reply),
    },
    () => undefined,
  );
}
