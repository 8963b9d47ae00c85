import { randomUUID } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { SCOPE_NAMES } from '@keely/scopes';
import {
  connect,
  deliver,
  endOf,
  importFile,
  ok,
  registerApp,
  runAgent,
  sharedKeely,
  signUp,
  whoopZip,
} from '@keely/testing';

const keely = sharedKeely();
const note = (text, id = 'note') => ({ id, tool: 'add_journal_entry', input: { text } });
const MORNING_NOTE = [
  { id: 'day', tool: 'get_day', input: { date: '{{ payload.date }}' } },
  {
    id: 'note',
    tool: 'add_journal_entry',
    input: { date: '{{ payload.date }}', text: 'HRV {{ steps.day.nights.hrv_ms }}' },
  },
];
let app, person, id;

async function hookOf(agent, trigger = { person: id }) {
  const { id: agentId } = await ok(app.post('/v1/agents', { name: 'Morning note', ...agent }));
  return { agentId, ...(await ok(app.post(`/v1/agents/${agentId}/triggers`, { kind: 'webhook', ...trigger }))) };
}
const runOf = async (...delivery) => endOf(app, (await ok(deliver(...delivery))).runId);
const grant = (scopes) => ok(person.patch(`/v1/account/connections/${app.client_id}`, { scopes }));
const entries = async (query = '') =>
  (await ok(person.get(`/v1/journal/entries?${query}`))).data.map(({ text }) => text);

beforeAll(async () => {
  [app, person] = await Promise.all([registerApp(keely), signUp(keely, { time_zone: 'Pacific/Kiritimati' })]);
  await importFile(person, 'whoop.zip', await whoopZip({ days: 2, hrv: 52 }));
  await ok(person.patch('/v1/account', { journal_sharing: true }));
  ({ id } = await connect(person, app, SCOPE_NAMES));
});
afterEach(() => grant(SCOPE_NAMES));

test('a delivery’s run reads the day and writes the journal, and can be read at once', async () => {
  const hook = await hookOf({ steps: MORNING_NOTE });
  const { runId } = await ok(deliver(hook, { date: '2026-01-01' }));
  expect(await ok(app.get(`/v1/runs/${runId}`))).toMatchObject({ id: runId, person: id });
  expect(await endOf(app, runId)).toMatchObject({
    status: 'succeeded',
    steps: [
      {
        id: 'day',
        tool: 'get_day',
        status: 'succeeded',
        output: { nights: { hrv_ms: 52 } },
        finishedAt: expect.any(String),
      },
      { id: 'note', status: 'succeeded', input: { text: 'HRV 52' } },
    ],
    output: { text: 'HRV 52', added_by: 'this_app' },
    error: null,
    scopesRead: ['nights', 'days', 'workouts'],
  });
  expect(await entries('to=2026-01-01')).toEqual(['HRV 52']);
});

test('an agent with no steps, on a trigger with no person, succeeds and keeps its payload', async () => {
  expect(await runOf(await hookOf({ steps: [] }, {}), 'hello')).toMatchObject({
    status: 'succeeded',
    person: null,
    payloadBase64: btoa('hello'),
    steps: [],
    output: null,
  });
});

test('a run holds any payload’s bytes, and no payload stops the next run', async () => {
  const hook = await hookOf({ concurrency: 1, steps: [note('got {{ payload.n }}{{ payload.id }}')] });
  const bodies = [
    ...['{ "b":1,\r\n "a":1.0 }\n', '', '{broken', '{"n":"a\\u0000b"}', '{"n":"\\ud800"}'].map((text) =>
      Buffer.from(text),
    ),
    ...[Buffer.from([0xff, 0xfe, 0]), gzipSync('{}'), Buffer.from('{"id":8202522731445525542}')],
  ];
  const runs = await Promise.all(bodies.map((body) => runOf(hook, body)));
  expect(runs.map(({ payloadBase64 }) => Buffer.from(payloadBase64, 'base64'))).toEqual(bodies);
  expect(runs.map(({ error }) => error?.error)).toEqual([
    ...Array(3),
    'invalid_request',
    'invalid_request',
    ...Array(3),
  ]);
  expect(runs[3].steps[0].input.text).toBe('got a\0b');
  expect(runs.at(-1).output.text).toBe('got 8202522731445525542');
});

test('a run that is started by hand keeps its payload’s digits, and knows the person’s date', async () => {
  const agent = await ok(app.post('/v1/agents', { name: 'Digits', steps: [note('{{ payload.id }} {{ today }}')] }));
  const body = Buffer.from(`{"person":"${id}","payload":{"id":8202522731445525542}}`);
  const started = await ok(app.post(`/v1/agents/${agent.id}/runs`, body, { 'content-type': 'application/json' }));
  const today = new Date(started.createdAt).toLocaleDateString('sv', { timeZone: 'Pacific/Kiritimati' });
  expect((await endOf(app, started.id)).output).toMatchObject({ text: `8202522731445525542 ${today}`, date: today });
});

test('a step whose condition does not hold is skipped', async () => {
  const steps = [
    MORNING_NOTE[0],
    { ...note('Low'), if: 'steps.day.nights.hrv_ms < 40' },
    { ...note('Fine', 'other'), if: 'steps.note == nil' },
  ];
  const run = await runAgent(app, { steps }, { person: id, payload: { date: '2026-01-02' } });
  expect(run.steps.map(({ status }) => status)).toEqual(['succeeded', 'skipped', 'succeeded']);
});

test('a date that the payload lacks fails the run, and is not taken for today', async () => {
  const run = await runAgent(app, { steps: MORNING_NOTE }, { person: id });
  expect(run.error).toEqual({ error: 'invalid_request', message: expect.stringContaining('date: must be a date') });
});

test('a refused step fails with the API’s error, and a retry goes on from it with the definition that it had', async () => {
  await grant(['nights']);
  const failed = await runAgent(app, { steps: MORNING_NOTE }, { person: id, payload: { date: '2026-01-02' } });
  expect(failed).toMatchObject({ status: 'failed', error: { error: 'insufficient_scope', scope: 'journal:write' } });

  await grant(SCOPE_NAMES);
  await ok(app.patch(`/v1/agents/${failed.agentId}`, { steps: [note('Changed')] }));
  expect((await app.post(`/v1/runs/${failed.id}/retry`)).status).toBe(202);
  const retried = await endOf(app, failed.id);
  expect(retried).toMatchObject({ status: 'succeeded', attempt: 2, error: null, output: { text: 'HRV 52' } });
  expect(retried.steps[0]).toEqual(failed.steps[0]);
  expect((await app.post(`/v1/runs/${failed.id}/retry`)).body.error).toBe('not_retryable');
});

test('personFrom picks the person, and fails a run that names nobody connected', async () => {
  const hook = await hookOf({ steps: [{ id: 'me', tool: 'get_profile' }] }, { personFrom: '/user/id' });
  expect(await runOf(hook, { user: { id } })).toMatchObject({ status: 'succeeded', person: id });
  for (const body of [{ user: { id: randomUUID() } }, { user: { id: '\0' } }, []]) {
    expect(await runOf(hook, body)).toMatchObject({
      status: 'failed',
      person: null,
      error: { error: 'person_not_connected', message: expect.any(String) },
      payloadBase64: btoa(JSON.stringify(body)),
    });
  }
});

test('a run for nobody has no health tools, and another app’s id for a person is nobody', async () => {
  const agent = { steps: [{ id: 'me', tool: 'get_profile' }] };
  expect((await runAgent(app, agent)).error.error).toBe('no_person');
  expect((await runAgent(await registerApp(keely), agent, { person: id })).error.error).toBe('person_not_connected');
});

test('a step whose output is over the limit fails by name, and keeps none of it', async () => {
  const writer = await signUp(keely);
  await ok(writer.patch('/v1/account', { journal_sharing: true }));
  const entry = { date: '2026-01-01', text: '"'.repeat(20_000) };
  await Promise.all(Array.from({ length: 26 }, () => ok(writer.post('/v1/journal/entries', entry))));
  const steps = [{ id: 'all', tool: 'list_journal_entries' }];
  expect(await runAgent(app, { steps }, { person: (await connect(writer, app, ['journal'])).id })).toMatchObject({
    status: 'failed',
    steps: [{ output: null }],
    error: { error: 'too_large' },
  });
});

test('with a concurrency of 1, runs keep their order of arrival and are listed newest first', async () => {
  const steps = [{ id: 'note', tool: 'add_journal_entry', input: { date: '2026-02-01', text: '{{ payload.n }}' } }];
  const hook = await hookOf({ concurrency: 1, steps });
  const ids = [];
  for (let n = 0; n < 8; n++) ids.unshift((await ok(deliver(hook, { n }))).runId);
  await endOf(app, ids[0]);
  expect((await entries('from=2026-02-01&to=2026-02-01')).join('')).toBe('76543210');
  const first = await ok(app.get(`/v1/agents/${hook.agentId}/runs?limit=5&status=succeeded`));
  const second = await ok(app.get(`/v1/agents/${hook.agentId}/runs?cursor=${first.nextCursor}`));
  expect([...first.data, ...second.data].map((run) => run.id)).toEqual(ids);
});

test('an event that comes again starts nothing', async () => {
  const hook = await hookOf({ concurrency: 1, steps: [note('Once')] });
  const run = await runOf(hook);
  const event = { runIds: [run.id], triggerId: hook.id, agentId: hook.agentId, appId: app.client_id };
  await keely.sql({
    text: `INSERT INTO triggers.outbox (topic, key, data, trace) VALUES ('trigger.fired', $1, $2, $3)`,
    values: [hook.agentId, event, `00-${'1'.repeat(32)}-${'1'.repeat(16)}-01`],
  });
  await runOf(hook);
  expect(await ok(app.get(`/v1/runs/${run.id}`))).toEqual(run);
  expect((await entries()).filter((text) => text === 'Once')).toHaveLength(2);
});
