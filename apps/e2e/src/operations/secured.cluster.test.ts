import { dirname, join } from 'node:path';
import { deliveryHeaders } from '@keely/signatures';
import { deliver, eventually, freePort, ok, startCluster } from '@keely/testing';
import { startHttpsProxy } from './https-proxy.js';
import { noteHook } from './note-hook.js';
import { refusedStart } from './start-service.js';

let keely, hook;

beforeAll(async () => {
  keely = await startCluster({ ownServers: { tls: true }, metrics: true });
  hook = await noteHook(keely);
});

afterAll(() => keely?.stop());

async function restart(replica, env = {}) {
  await replica.kill();
  Object.assign(replica.env, env);
  await replica.start();
}

async function dependenciesUp({ metricsUrl }) {
  const metrics = await (await fetch(metricsUrl)).text();
  return metrics.match(/(?<=^keely_dependency_up.*dependency=")\w+(?="} 1$)/gm);
}

describe('servers that take only TLS and a password', () => {
  test('carry a delivery to the journal', async () => {
    await ok(deliver(hook.trigger, { note: 'over TLS' }));
    await eventually(async () => (await hook.notes()).includes('over TLS'));
    expect(await dependenciesUp(keely.replicas['agent-runner'][0])).toEqual(['database', 'cache', 'events']);
  });

  test('a PostgreSQL whose certificate is not trusted stops the start', async () => {
    const { env } = keely.replicas.journal[0];
    const DATABASE_URL = env.DATABASE_URL.replace(/&sslrootcert=.*/, '');
    const untrusting = { ...env, DATABASE_URL, NODE_EXTRA_CA_CERTS: '', METRICS_PORT: '', PORT: `${await freePort()}` };
    expect(await refusedStart('journal', untrusting)).toMatch(/DATABASE_URL: self.signed certificate/);
  });

  test.each([
    ['untrusted certificates', () => ({ NODE_EXTRA_CA_CERTS: '' }), /self.signed/, /self.signed/],
    [
      'wrong passwords',
      ({ REDIS_URL }) => ({ REDIS_URL: REDIS_URL.replace('default:', 'default:not'), KAFKA_PASSWORD: 'not-it' }),
      /WRONGPASS/,
      /Authentication failed/,
    ],
  ])('%s keep a service from Redis and Kafka, and its log says why', async (_name, change, redisCause, kafkaCause) => {
    const [journal] = keely.replicas.journal;
    const working = { ...journal.env };
    const from = keely.log().length;
    await restart(journal, change(working));
    const logged = (server) => keely.log().slice(from).match(`.*${server} cannot be used.*`)?.[0];
    expect(await eventually(() => logged('Redis'))).toMatch(redisCause);
    expect(await eventually(() => logged('Kafka'))).toMatch(kafkaCause);
    expect(await dependenciesUp(journal)).toEqual(['database']);
    expect(keely.log()).not.toContain(keely.servers.address.password);
    Object.assign(journal.env, working);
  });
});

test('a service starts and takes deliveries with Kafka and Redis down, and they run once Kafka is back', async () => {
  const { kafka, redis } = keely.servers;
  await Promise.all([kafka.kill(), redis.kill()]);
  await Promise.all([restart(keely.replicas['triggers-ingest'][0]), restart(keely.replicas.journal[0])]);

  const { runId } = await ok(deliver(hook.trigger, { note: 'in the dark' }));
  expect(await ok(hook.app.get(`/v1/runs/${runId}`))).toMatchObject({ status: 'queued' });

  await Promise.all([kafka.start(), redis.start()]);
  await eventually(async () => (await hook.notes()).includes('in the dark'));
  for (const replica of keely.processes) await eventually(async () => (await dependenciesUp(replica)).length === 3);
});

describe('behind a proxy that ends HTTPS', () => {
  let proxy;

  beforeAll(async () => {
    const certFile = keely.servers.address.env.NODE_EXTRA_CA_CERTS;
    proxy = await startHttpsProxy(keely.url, { certFile, keyFile: join(dirname(certFile), 'key.pem') });
    const env = { KEELY_URL: proxy.url, KEELY_TRUST_PROXY: '1', ANONYMOUS_RATE_LIMIT_PER_MINUTE: '5' };
    await Promise.all(['gateway', 'triggers-ingest'].map((service) => restart(keely.replicas[service][0], env)));
  });

  afterAll(() => proxy?.close());

  test('an assistant that knocks at /mcp is sent only to the public address', async () => {
    const refusal = await proxy.request('/mcp', { method: 'POST' });
    expect(refusal.status).toBe(401);
    const [, resourceUrl] = refusal.headers['www-authenticate'].match(/resource_metadata="(.+?)"/);
    expect(new URL(resourceUrl).origin).toBe(proxy.url);
    const resource = JSON.parse((await proxy.request(new URL(resourceUrl).pathname)).body);
    expect(resource).toMatchObject({ resource: `${proxy.url}/mcp`, authorization_servers: [proxy.url] });
    const server = (await proxy.request('/.well-known/oauth-authorization-server')).body;
    expect(new Set(server.match(/https?:\/\/[^/"]+/g))).toEqual(new Set([proxy.url]));
  });

  test('cookies are sent over HTTPS only', async () => {
    const { headers } = await proxy.request('/sign-in');
    expect(headers['set-cookie']).not.toHaveLength(0);
    for (const cookie of headers['set-cookie']) expect(cookie).toMatch(/; Secure/i);
  });

  test('a trigger’s address is the public one, and a signature survives the proxy', async () => {
    const { url } = await ok(hook.app.get(`/v1/triggers/${hook.trigger.id}`));
    expect(url).toBe(`${proxy.url}/hooks/${hook.trigger.id}`);
    const body = Buffer.from('{"note": "proxied"}');
    const headers = deliveryHeaders({ secret: hook.trigger.secret, deliveryId: 'proxied', body, now: Date.now() });
    expect((await proxy.request(new URL(url).pathname, { method: 'POST', headers, body })).status).toBe(202);
    await eventually(async () => (await hook.notes()).includes('proxied'));
  });

  test('visitors are limited one by one, whatever address they claim', async () => {
    const body = JSON.stringify({ email: hook.person.email, password: hook.person.password, time_zone: 'UTC' });
    const signUpFrom = async (visitor, claimed) => {
      const headers = { 'content-type': 'application/json', 'x-test-visitor': visitor, 'x-forwarded-for': claimed };
      return (await proxy.request('/v1/account', { method: 'POST', headers, body })).status;
    };
    const statuses = [];
    for (let claim = 1; claim <= 6; claim++) statuses.push(await signUpFrom('192.0.2.7', `198.51.100.${claim}`));
    expect(statuses.indexOf(429)).toBe(5);
    expect(await signUpFrom('192.0.2.8', '192.0.2.7')).toBe(statuses[0]);
  });
});
