import type { IncomingMessage } from 'node:http';
import { invalidRequest } from '@keely/contracts';
import { withRawBodies } from '@keely/runtime';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { MOST_BODY_BYTES, Receiver } from './receiver.js';

interface HookRequest {
  Params: { triggerId: string };
  Headers: { 'keel-delivery-id'?: string; 'keel-signature'?: string; traceparent?: string };
}

/** Undefined as soon as it is over the limit. The rest is then dropped as it comes. */
function readBody(request: IncomingMessage): Promise<Buffer | undefined> {
  return new Promise((resolve, reject) => {
    if (Number(request.headers['content-length']) > MOST_BODY_BYTES) return resolve(undefined);
    const chunks: Buffer[] = [];
    let bytes = 0;
    request.on('data', (chunk: Buffer) => {
      if ((bytes += chunk.length) > MOST_BODY_BYTES) resolve(undefined);
      else chunks.push(chunk);
    });
    request.on('end', () => resolve(chunks.length === 1 ? chunks[0] : Buffer.concat(chunks)));
    request.on('error', () => reject(invalidRequest('The body was cut off.')));
  });
}

/** A bare Fastify route: it must see the bytes as they were sent, and it is the hot path. */
export function addHooksRoute(app: NestFastifyApplication): Promise<void> {
  const receiver = app.get(Receiver);
  return withRawBodies(app.getHttpAdapter().getInstance(), (scope) => {
    scope.post<HookRequest>('/hooks/:triggerId', async ({ params, headers, raw }, reply) => {
      const hook = await receiver.find(params.triggerId);
      const receipt = await receiver.receive(hook, {
        deliveryId: headers['keel-delivery-id'],
        signature: headers['keel-signature'],
        contentType: headers['content-type'],
        trace: headers.traceparent,
        body: await readBody(raw),
      });
      reply.statusCode = 202;
      return receipt;
    });
  });
}
