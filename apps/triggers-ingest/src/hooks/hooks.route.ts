import type { IncomingMessage } from 'node:http';
import { invalidRequest } from '@keely/contracts';
import { addUnparsedRoute } from '@keely/runtime';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { MOST_BODY_BYTES, Receiver } from './receiver.js';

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
export function addHooksRoute(app: NestFastifyApplication): void {
  const receiver = app.get(Receiver);
  async function answer({ params, raw }: FastifyRequest, reply: FastifyReply): Promise<void> {
    const headers = raw.headers as Record<string, string | undefined>;
    const hook = await receiver.find((params as { triggerId: string }).triggerId);
    const receipt = await receiver.receive(hook, {
      deliveryId: headers['keel-delivery-id'],
      signature: headers['keel-signature'],
      contentType: headers['content-type'],
      trace: headers.traceparent,
      body: await readBody(raw),
    });
    void reply.status(202).send(receipt);
  }
  addUnparsedRoute(app.getHttpAdapter().getInstance(), '/hooks/:triggerId', answer, ['POST']);
}
