import { randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { traceFrom } from '@keely/contracts';
import { deliver, eventually, freePort, ok, onCluster, startCluster, startEmbedded } from '@keely/testing';
import { DATE, noteHook } from './note-hook.js';

const spans = [];
const collector = createServer(async (request, response) => {
  const { resourceSpans } = await json(request);
  if (request.url === '/v1/traces')
    spans.push(...resourceSpans.flatMap(({ scopeSpans }) => scopeSpans.flatMap((scope) => scope.spans)));
  response.setHeader('content-type', 'application/json').end('{}');
});

const NOTE = 'Resting heart rate 47.25 after the flu';
const traceId = randomBytes(16).toString('hex');
let keely, metricsUrls, hook;

beforeAll(async () => {
  await once(collector.listen(0, '127.0.0.1'), 'listening');
  const env = {
    LOG_LEVEL: 'debug',
    OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${collector.address().port}`,
    OTEL_BSP_SCHEDULE_DELAY: '100',
  };
  if (onCluster) {
    keely = await startCluster({ env, metrics: true });
    metricsUrls = keely.processes.map(({ metricsUrl }) => metricsUrl);
  } else {
    const port = await freePort();
    keely = await startEmbedded({ ...env, METRICS_PORT: String(port) });
    metricsUrls = [`http://127.0.0.1:${port}/metrics`];
  }
  hook = await noteHook(keely);
  await ok(deliver(hook.trigger, { note: NOTE }, { headers: { traceparent: `00-${traceId}-00000000000000a1-01` } }));
  await eventually(async () => (await hook.notes()).includes(NOTE));
});

afterAll(async () => {
  await keely?.stop();
  collector.close();
});

const scrape = async () => (await Promise.all(metricsUrls.map(async (url) => (await fetch(url)).text()))).join('\n');

async function metric(series) {
  const line = (await scrape()).split('\n').find((each) => each.startsWith(`${series} `));
  return line && Number(line.split(' ').at(-1));
}

test('one unbroken trace leads from a webhook, through its event and run, to the journal write', async () => {
  const names = await eventually(() => {
    const byId = new Map(spans.filter((span) => span.traceId === traceId).map((span) => [span.spanId, span]));
    const write = [...byId.values()].find(({ name }) => name === 'transaction journal');
    const chain = [];
    for (let span = write; span; span = byId.get(span.parentSpanId)) chain.unshift(span);
    return chain[0].parentSpanId === '00000000000000a1' && chain.map(({ name }) => name);
  });
  expect(names.join(' > ')).toMatch(
    /^POST \/hooks.* > send trigger.fired > process trigger.fired > job .* > POST \/v1\/journal\/entries > transaction journal$/,
  );
});

test('request times are counted by route pattern, beside the process’s own figures', async () => {
  const labels = 'service="triggers-ingest",method="POST",route="/hooks/:triggerId",status="202"';
  expect(await metric(`keely_http_request_duration_seconds_count{${labels}}`)).toBe(1);
  expect(await metric('process_resident_memory_bytes')).toBeGreaterThan(0);
  expect(await metric('keely_dependency_up{service="agent-runner",dependency="events"}')).toBe(1);
  if (onCluster) {
    await eventually(
      async () => (await metric('keely_consumer_lag_events{service="agent-runner",topic="trigger.fired"}')) === 0,
    );
  }
});

test('work that waits shows with its age', async () => {
  const [hourAgo, trace] = [`now() - interval '1 hour'`, traceFrom()];
  await keely.sql(
    `INSERT INTO runner.jobs (kind, tenant, lane, lane_limit, data, trace, due_at)
     VALUES ('unclaimed', '', '', 1, '{}', '${trace}', ${hourAgo})`,
    `INSERT INTO health.outbox (topic, key, data, trace, created_at, leased_until)
     VALUES ('agent.deleted', '', '{}', '${trace}', ${hourAgo}, 'infinity')`,
  );
  expect(await metric('keely_jobs_waiting{service="agent-runner",kind="unclaimed"}')).toBe(1);
  expect(await metric('keely_jobs_oldest_waiting_seconds{service="agent-runner",kind="unclaimed"}')).toBeGreaterThan(
    3599,
  );
  expect(await metric('keely_outbox_oldest_seconds{service="health-data"}')).toBeGreaterThan(3599);
});

test('the public port serves no metrics', async () => {
  expect((await keely.client().get('/metrics')).status).toBe(404);
});

test('logs are JSON, and no log, metric or span holds a note, a date, a token or a secret', async () => {
  await hook.connection.get(`/v1/days/${DATE}`);
  await eventually(() => spans.some(({ name }) => name === 'GET /v1/days/:date'));
  const lines = keely.log().match(/^\{.*/gm);
  expect(lines.map((line) => JSON.parse(line))).toContainEqual(
    expect.objectContaining({ level: 'debug', service: 'triggers-ingest', route: '/hooks/:triggerId', status: 202 }),
  );

  const { person, app, connection, trigger } = hook;
  const emitted = [keely.log(), await scrape(), JSON.stringify(spans)].join('\n');
  const secrets = [person.token, person.email, person.password, app.token, connection.token, trigger.secret];
  expect([NOTE, DATE, ...secrets].filter((secret) => emitted.includes(secret))).toEqual([]);
});

test('an event that keeps failing is set aside, blocks nothing, and can be sent again once mended', async () => {
  const [blocked, behind] = [randomUUID(), randomUUID()];
  const left = async () =>
    (await keely.sql(`SELECT person_id FROM journal.feed_heads WHERE kind = 'left'`)).map((row) => row.person_id);
  const deadLetters = async (...args) => (await keely.command(['dead-letters', ...args])).stdout;
  await keely.sql(
    `INSERT INTO journal.feed_heads VALUES ('${blocked}', 'left', 1), ('${behind}', 'left', 1)`,
    `CREATE TABLE public.blocker (person_id uuid, kind text, FOREIGN KEY (person_id, kind) REFERENCES journal.feed_heads)`,
    `INSERT INTO public.blocker VALUES ('${blocked}', 'left')`,
    ...[blocked, behind].map((personId) => ({
      text: `INSERT INTO gateway.outbox (topic, key, data, trace) VALUES ('person.deleted', 'same', $1, $2)`,
      values: [JSON.stringify({ personId }), traceFrom()],
    })),
  );
  await eventually(async () => !(await left()).includes(behind));

  expect(JSON.parse(await deadLetters('list'))).toMatchObject([
    { service: 'journal', topic: 'person.deleted', value: `{"personId":"${blocked}"}`, cause: 'error 23503' },
  ]);
  expect(await metric('keely_dead_letters_total{service="journal"}')).toBe(1);

  await keely.sql('DROP TABLE public.blocker');
  expect(await deadLetters('redrive')).toBe('Sent again: 1.\n');
  await eventually(async () => (await left()).length === 0);
  expect(JSON.parse(await deadLetters('list'))).toEqual([]);
});
