import { connect, eventually, ok, registerApp, runAgent, sharedKeely, signUp } from '@keely/testing';

const keely = sharedKeely();

test('the person sees what each app asked for and what was refused, and nobody else does', async () => {
  const person = await signUp(keely, { time_zone: 'Asia/Tokyo' });
  const app = await registerApp(keely);
  const connection = await connect(person, app, ['nights']);
  await connection.get('/v1/nights?from=2026-01-01');
  await connection.get('/v1/workouts');
  await connection.post('/v1/journal/entries', { date: '2026-01-01', text: 'Hello' });
  await connection.get('/v1/account/access-log');
  await person.get('/v1/nights');

  const { data } = await ok(person.get('/v1/account/access-log'));
  expect(data.map(({ method, path, scopes, status }) => [method, path, scopes, status])).toEqual([
    ['GET', '/v1/account/access-log', [], 403],
    ['POST', '/v1/journal/entries', ['journal:write'], 409],
    ['GET', '/v1/workouts', ['workouts'], 403],
    ['GET', '/v1/nights', ['nights'], 200],
    ['GET', '/v1/me', [], 200],
  ]);
  expect(data[0]).toMatchObject({
    client_id: app.client_id,
    name: 'Test app',
    agent: null,
    at: expect.stringMatching(/\+09:00$/),
  });
  expect((await ok(person.get('/v1/account/connections'))).data[0].last_used_at).toBe(data[0].at);

  const { next_cursor } = await ok(person.get('/v1/account/access-log?limit=3'));
  expect((await ok(person.get(`/v1/account/access-log?cursor=${next_cursor}`))).data).toEqual(data.slice(3));
  expect((await app.get('/v1/account/access-log')).status).toBe(403);
  expect((await ok(app.owner.get('/v1/account/access-log'))).data).toEqual([]);
  expect(await keely.sqlAs('keely_gateway', connection.token, 'SELECT * FROM gateway.access_log')).toEqual([]);
});

test('old entries, expired tokens and clients that nobody connected are purged, and nothing else', async () => {
  const person = await signUp(keely);
  const register = () => ok(keely.client().post('/oauth/register', { redirect_uris: ['https://app.example/cb'] }));
  const [used, unused] = await Promise.all([register(), register()]);
  const connection = await connect(person, { ...used, url: keely.url }, ['nights']);
  await ok(connection.get('/v1/nights'));
  await ok(person.get('/v1/account/access-log'));

  const values = [[used.client_id, unused.client_id]];
  await keely.sql(
    {
      text: `UPDATE gateway.access_log SET at = at - interval '91 days' WHERE app_id = ANY ($1) AND path = '/v1/me'`,
      values,
    },
    { text: `UPDATE consent.apps SET created_at = created_at - interval '1 year' WHERE id = ANY ($1)`, values },
    { text: `UPDATE consent.credentials SET expires_at = now() WHERE app_id = ANY ($1) AND kind = 'code'`, values },
  );
  await eventually(async () => {
    await keely.sql(`UPDATE gateway.jobs SET due_at = now() WHERE kind LIKE 'purge-%'`);
    expect((await ok(person.get('/v1/account/access-log'))).data).toMatchObject([{ path: '/v1/nights' }]);
    expect(await keely.sql({ text: 'SELECT id FROM consent.apps WHERE id = ANY ($1)', values })).toEqual([
      { id: used.client_id },
    ]);
    return true;
  });
  const kinds = await keely.sql({
    text: 'SELECT kind FROM consent.credentials WHERE app_id = ANY ($1) ORDER BY kind',
    values,
  });
  expect(kinds).toEqual([{ kind: 'access_token' }, { kind: 'refresh_token' }]);
});

test('a run’s request is logged under its agent’s name, which goes when the app does', async () => {
  const person = await signUp(keely);
  const app = await registerApp(keely, { owner: person });
  const { id } = await connect(person, app, ['nights']);
  const steps = [{ id: 'day', tool: 'get_day', input: { date: '2026-01-01' } }];
  await runAgent(app, { name: 'Morning note', steps }, { person: id });
  const newest = async () => (await ok(person.get('/v1/account/access-log'))).data[0];
  expect(await newest()).toMatchObject({ agent: 'Morning note', path: '/v1/days/2026-01-01' });
  await ok(person.delete(`/v1/apps/${app.client_id}`));
  await eventually(async () => (await newest()).agent === null);
});
