import { createHmac } from 'node:crypto';
import {
  connect,
  endOf,
  eventually,
  ok,
  registerApp,
  runAgent,
  sharedKeely,
  signUp,
  startMock,
  startRun,
} from '@keely/testing';

const keely = sharedKeely();
const notify = (data, id = 'tell') => ({ id, tool: 'notify', input: { data } });

async function appWith(answer?) {
  const receiver = await startMock(answer);
  return { receiver, app: await registerApp(keely, { notify_url: `${receiver.url}/in` }) };
}
const waiting = (app, { id }) =>
  eventually(async () => (await ok(app.get(`/v1/runs/${id}`))).steps.find(({ status }) => status === 'waiting'));

test('notify posts the run, the person and the data, signed with v2', async () => {
  const { app, receiver } = await appWith();
  const { id } = await connect(await signUp(keely), app, []);
  const payload = { n: 5, odd: 'a\0\ud800' };
  const run = await runAgent(
    app,
    { steps: [notify({ all: '{{ payload }}', text: 'n is {{ payload.n }}' })] },
    { person: id, payload },
  );
  const [{ headers, text }] = receiver.requests;
  expect(JSON.parse(text)).toEqual({ runId: run.id, person: id, data: { all: payload, text: 'n is 5' } });
  const [, t, v2] = /^t=(\d+),v2=(\w+)$/.exec(headers['keel-signature']);
  expect(v2).toBe(
    createHmac('sha256', app.notify_secret).update(`${t}.${headers['keel-delivery-id']}.${text}`).digest('hex'),
  );
  expect(run).toMatchObject({ status: 'succeeded', output: { deliveryId: headers['keel-delivery-id'], status: 200 } });
});

test.each(['a person', 'nobody'])('a suspension stops a run for %s, and a retry goes on with it', async (who) => {
  const suspend = (at) => keely.sql(`UPDATE consent.apps SET suspended_at = ${at} WHERE id = '${app.client_id}'`);
  const { app, receiver } = await appWith(async ({ text }) => {
    if (text.includes('first')) await suspend('now()');
    return { status: 204 };
  });
  const person = who === 'nobody' ? undefined : (await connect(app.owner, app, [])).id;
  const { id: agentId } = await ok(
    app.post('/v1/agents', { name: 'Two', steps: [notify('first'), notify('second', 'after')] }),
  );
  // Its answer is a 401 if the suspension overtakes it.
  await app.post(`/v1/agents/${agentId}/runs`, { person });
  const ended = `SELECT id FROM runner.runs WHERE agent_id = '${agentId}' AND finished_at IS NOT NULL`;
  const { id } = await eventually(async () => (await keely.sql(ended))[0]);
  await suspend('NULL');
  expect([(await endOf(app, id)).error?.error, receiver.requests.length]).toEqual(['app_suspended', 1]);

  await ok(app.post(`/v1/runs/${id}/retry`));
  expect([(await endOf(app, id)).status, receiver.requests.length]).toEqual(['succeeded', 2]);
});

test('a refused notify is sent again unchanged, holds up no other run, and then lets its run go on', async () => {
  let down = true;
  const { app, receiver } = await appWith(({ text }) => ({ status: down && text.includes('first') ? 500 : 204 }));
  const steps = [notify('{{ payload }} {{ "now" | date: "%s%L" }}'), notify('done', 'after')];
  const first = await startRun(app, { concurrency: 1, steps }, { payload: 'first' });
  expect((await waiting(app, first)).error).toEqual({
    error: 'notify_failed',
    message: 'The notify_url answered 500.',
  });
  const second = await ok(app.post(`/v1/agents/${first.agentId}/runs`, { payload: 'second' }));
  expect((await endOf(app, second.id)).status).toBe('succeeded');

  down = false;
  const run = await endOf(app, first.id);
  const tries = receiver.requests.filter(({ text }) => text.includes('first'));
  expect(run.steps).toMatchObject([{ status: 'succeeded', tries: tries.length, error: null }, { status: 'succeeded' }]);
  expect(new Set(tries.map(({ headers, text }) => headers['keel-delivery-id'] + text)).size).toBe(1);
});

test('notify gives up after a day, and never follows a redirect', async () => {
  const { app, receiver } = await appWith(() => ({ status: 307, headers: { location: '/elsewhere' } }));
  const run = await startRun(app, { steps: [notify('hello')] });
  await waiting(app, run);
  const ended = await eventually(async () => {
    await keely.sql({
      text: `UPDATE runner.runs SET steps = jsonb_set(steps, '{0,startedAt}', to_jsonb(now() - interval '1 day')) WHERE id = $1`,
      values: [run.id],
    });
    const now = await ok(app.get(`/v1/runs/${run.id}`));
    return now.status === 'failed' && now;
  });
  expect(ended.error.error).toBe('notify_failed');
  expect(new Set(receiver.requests.map(({ path }) => path))).toEqual(new Set(['/in']));
});

test('a cancelled run that was waiting sends nothing more until it is retried', async () => {
  const { app, receiver } = await appWith(() =>
    receiver.requests.length > 1 ? {} : { status: 429, headers: { 'retry-after': '3600' } },
  );
  const run = await startRun(app, { steps: [notify('hello')] });
  await waiting(app, run);
  expect(await app.post(`/v1/runs/${run.id}/cancel`)).toMatchObject({
    status: 202,
    body: { status: 'cancelled', steps: [{ status: 'cancelled' }] },
  });
  await ok(app.post(`/v1/runs/${run.id}/retry`));
  expect((await endOf(app, run.id)).status).toBe('succeeded');
  expect(receiver.requests).toHaveLength(2);
});

test('an app with no notify_url is told so', async () => {
  expect((await runAgent(await registerApp(keely), { steps: [notify('hello')] })).error.error).toBe('no_notify_url');
});
