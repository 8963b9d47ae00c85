import type { IncomingMessage } from 'node:http';
import { setImmediate } from 'node:timers/promises';
import { invalidRequest } from '@keely/contracts';
import { addUnparsedRoute } from '@keely/runtime';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { MOST_BODY_BYTES, Receiver } from './receiver.js';

let turn: Promise<void> | undefined;

/** The requests that one turn of the event loop has read go on together, and by then most have their whole body. */
function endOfTurn(): Promise<void> {
  return (turn ??= setImmediate().then(() => (turn = undefined)));
}

/** Undefined as soon as it is over the limit. The rest is then dropped as it comes. */
function readBody(request: IncomingMessage): Buffer | Promise<Buffer | undefined> {
  if (request.complete && request.readableLength <= MOST_BODY_BYTES) return request.read() ?? Buffer.alloc(0);
  return new Promise((resolve, reject) => {
    if (Number(request.headers['content-length']) > MOST_BODY_BYTES) return resolve(undefined);
    const chunks: Buffer[] = [];
    let bytes = 0;
    request.on('data', (chunk: Buffer) => {
      if ((bytes += chunk.length) > MOST_BODY_BYTES) resolve(undefined);
      else chunks.push(chunk);
    });
    request.on('end', () => resolve(Buffer.concat(chunks)));
    request.on('error', () => reject(invalidRequest('The body was cut off.')));
  });
}

/** A bare Fastify route: it must see the bytes as they were sent, and it is the hot path. */
export function addHooksRoute(app: NestFastifyApplication): void {
  const receiver = app.get(Receiver);
  async function answer({ params, raw }: FastifyRequest, reply: FastifyReply): Promise<void> {
    await endOfTurn();
    const headers = raw.headers as Record<string, string | undefined>;
    const hook = await receiver.find((params as { triggerId: string }).triggerId);
    const receipt = await receiver.receive(hook, {
      deliveryId: headers['keel-delivery-id'],
      signature: headers['keel-signature'],
      contentType: headers['content-type'],
      trace: headers.traceparent,
      body: await readBody(raw),
    });
    // A receipt is all ASCII.
    const json = JSON.stringify(receipt);
    const response = reply.hijack().raw;
    response.writeHead(202, { 'content-type': 'application/json; charset=utf-8', 'content-length': json.length });
    response.end(json, 'latin1');
  }
  addUnparsedRoute(app.getHttpAdapter().getInstance(), '/hooks/:triggerId', answer, ['POST']);
}
