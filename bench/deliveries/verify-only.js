// The most that Fastify can do here: it checks the signature, stores nothing and starts nothing.
import { createHmac, timingSafeEqual } from 'node:crypto';
import Fastify from 'fastify';

const server = Fastify();
server.removeAllContentTypeParsers();
server.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
server.post('/hooks/:id', ({ headers, body }, reply) => {
  const deliveryId = headers['keel-delivery-id'];
  const [, t, v2] = /^t=(\d+),v2=([0-9a-f]{64})$/.exec(headers['keel-signature']);
  const expected = createHmac('sha256', process.env.SECRET).update(`${t}.${deliveryId}.`).update(body).digest();
  const good = Math.abs(Date.now() / 1000 - t) <= 300 && timingSafeEqual(expected, Buffer.from(v2, 'hex'));
  reply.status(good ? 202 : 401).send({ deliveryId });
});
await server.listen({ port: Number(process.env.PORT), host: '127.0.0.1' });
