import {
  connect,
  deliver,
  endOf,
  importFile,
  ok,
  registerApp,
  signUp,
  startKeely,
  whoopZip,
  type OwnKeely,
} from '@keely/testing';

let keely: OwnKeely;
afterAll(() => keely?.stop());

test('an export goes in, a consented read comes out, a webhook runs once, and all of it survives kill -9', async () => {
  keely = await startKeely();
  const date = '2026-01-20';
  const person = await signUp(keely, { time_zone: 'Europe/Berlin' });
  await importFile(person, 'my_whoop_data.zip', await whoopZip({ days: 30, from: '2026-01-01' }));
  const night = await ok(person.get(`/v1/nights/${date}`));

  const app = await registerApp(keely);
  const connection = await connect(person, app, ['nights', 'days', 'workouts', 'journal', 'journal:write']);
  expect(await ok(connection.get(`/v1/days/${date}`))).toMatchObject({ nights: night, not_allowed: [] });
  expect(await connection.get('/v1/profile')).toMatchObject({
    status: 403,
    body: { error: 'insufficient_scope', scope: 'profile' },
  });
  expect(await connection.get('/v1/journal/entries')).toMatchObject({ status: 409, body: { error: 'journal_off' } });

  const narrowed = ['nights', 'journal', 'journal:write'];
  await ok(person.patch(`/v1/account/connections/${app.client_id}`, { scopes: narrowed }));
  await ok(person.patch('/v1/account', { journal_sharing: true }));
  const narrowedDay = { date, nights: night, not_allowed: ['days', 'workouts'] };
  expect(await ok(connection.get(`/v1/days/${date}`))).toEqual(narrowedDay);

  const steps = [
    { id: 'day', tool: 'get_day', input: { date: '{{ payload.date }}' } },
    {
      id: 'note',
      tool: 'add_journal_entry',
      input: { date: '{{ payload.date }}', text: 'HRV {{ steps.day.nights.hrv_ms }} #{{ payload.n }}' },
    },
  ];
  const agent = await ok(app.post('/v1/agents', { name: 'Morning note', steps }));
  const trigger = await ok(app.post(`/v1/agents/${agent.id}/triggers`, { kind: 'webhook', person: connection.id }));
  const send = (n) => deliver(trigger, { date, n }, { deliveryId: `delivery-${n}` });
  const first = await send(1);
  expect(first).toMatchObject({ status: 202, body: { deliveryId: 'delivery-1', duplicate: false } });
  expect(await endOf(app, first.body.runId)).toMatchObject({ status: 'succeeded' });
  expect((await send(1)).body).toEqual({ ...first.body, duplicate: true });

  const second = await ok(send(2));
  await keely.crash();
  await keely.restart();

  expect(await endOf(app, second.runId)).toMatchObject({ status: 'succeeded' });
  expect(await ok(send(2))).toEqual({ ...second, duplicate: true });
  expect(await ok(connection.get('/v1/me'))).toEqual({ id: connection.id, scopes: narrowed });
  expect(await ok(connection.get(`/v1/days/${date}`))).toEqual(narrowedDay);
  const { data } = await ok(connection.get('/v1/journal/entries'));
  expect(data.filter((entry) => entry.added_by === 'this_app').map((entry) => entry.text)).toEqual([
    `HRV ${night.hrv_ms} #2`,
    `HRV ${night.hrv_ms} #1`,
  ]);

  for (const secret of [
    person.token,
    person.password,
    connection.token,
    connection.refresh_token,
    app.api_key,
    trigger.secret,
  ]) {
    expect(keely.log()).not.toContain(secret);
  }
});
