import { importFile, ok, readAll, sharedKeely, signUp, whoopZip } from '@keely/testing';

const keely = sharedKeely();
let person;

const withScopes = async (...scopes) =>
  keely.client((await ok(person.post('/v1/account/keys', { name: 'Script', scopes }))).key);

beforeAll(async () => {
  person = await signUp(keely, { time_zone: 'Europe/Berlin' });
  const each = (_, date) =>
    ({
      '2026-01-21': { onset: '2026-01-20 22:38:00', wake: '03:18', asleepMin: 250, workouts: [{ start: '08:00' }, {}] },
      '2026-01-22': { naps: [{ start: '14:00', minutes: 24 }] },
    })[date];
  await importFile(person, 'whoop.zip', await whoopZip({ days: 40, each }));
});

test('a night belongs to the date of waking, and from and to are both included', async () => {
  const answer = await person.get('/v1/nights?from=2026-01-21&to=2026-01-21');
  expect(answer.headers.get('content-type')).toMatch(/^application\/json/);
  expect(answer.body).toMatchObject({
    data: [
      { date: '2026-01-21', source: 'whoop', start: '2026-01-20T22:38:00+01:00', end: '2026-01-21T03:18:00+01:00' },
    ],
    next_cursor: null,
  });
  const night = await ok(person.get('/v1/nights/2026-01-21'));
  expect(night).toEqual(answer.body.data[0]);
  expect(night.recovery.drivers.reduce((sum, { points }) => sum + points, night.recovery.base)).toBe(
    night.recovery.score,
  );
});

test.each([
  ['nights', 40],
  ['days', 40],
  ['workouts', 21],
])('the %s come newest first, the same in pages of any size', async (list, count) => {
  const all = await readAll(person, `/v1/${list}`);
  const order = all.map(({ date, start }) => start ?? date);
  expect(order).toEqual([...new Set(order)].sort().reverse());
  expect(all).toHaveLength(count);
  expect(await readAll(person, `/v1/${list}`, 1)).toEqual(all);
  expect((await ok(person.get(`/v1/${list}`))).data).toEqual(all.slice(0, 30));
});

test('a day holds each allowed part under its scope’s name, and names the others', async () => {
  const whole = await ok(person.get('/v1/days/2026-01-21'));
  expect(whole).toMatchObject({ nights: { date: '2026-01-21' }, days: { date: '2026-01-21' }, not_allowed: [] });
  expect(whole.workouts.map(({ start }) => start.slice(11, 16))).toEqual(['08:00', '17:00']);
  expect(await ok(person.get(`/v1/workouts/${whole.workouts[0].id}`))).toEqual(whole.workouts[0]);

  const mornings = await withScopes('nights');
  expect(await ok(mornings.get('/v1/days/2026-01-21'))).toEqual({
    date: '2026-01-21',
    nights: whole.nights,
    not_allowed: ['days', 'workouts'],
  });
  expect((await mornings.get('/v1/workouts')).body).toMatchObject({
    error: 'insufficient_scope',
    scope: 'workouts',
    scopes: ['nights'],
  });
  expect((await (await withScopes('profile')).get('/v1/days')).body).toMatchObject({
    error: 'insufficient_scope',
    scope: 'days',
  });
});

test('the list of days does not give away dates that have only other scopes’ parts', async () => {
  const days = await readAll(await withScopes('workouts'), '/v1/days');
  expect(days).toHaveLength(20);
  expect(days.every(({ workouts }) => workouts.length > 0)).toBe(true);
});

test('what was not measured is null, and a missing night or workout is a 404', async () => {
  const other = await signUp(keely);
  const [workout] = await readAll(person, '/v1/workouts');
  expect(await ok(other.get('/v1/days/2026-01-21'))).toEqual({
    date: '2026-01-21',
    nights: null,
    days: null,
    workouts: [],
    not_allowed: [],
  });
  expect(await ok(other.get('/v1/normals'))).toMatchObject({ date: null, hrv_ms: null });
  expect(await ok(other.get('/v1/profile'))).toMatchObject({
    birth_year: null,
    max_hr: null,
    band: { name: null, last_sync: null },
  });
  expect((await other.get('/v1/nights/2026-01-21')).status).toBe(404);
  expect((await other.get(`/v1/workouts/${workout.id}`)).status).toBe(404);
  expect(await ok(person.get('/v1/normals'))).toMatchObject({ date: '2026-02-09', hrv_ms: { nights: 40 } });
});

test.each([
  ['nights?limit=401', 'limit'],
  ['nights?from=2026-02-30', 'from'],
  ['days?from=2026-02-02&to=2026-02-01', 'after'],
  ['days/yesterday', 'date'],
  ['workouts?cursor=abc', 'cursor'],
  ['imports?cursor=abc', 'cursor'],
])('%s is refused by name', async (path, cause) => {
  expect((await person.get(`/v1/${path}`)).body).toEqual({
    error: 'invalid_request',
    message: expect.stringContaining(cause),
  });
});

test('a SELECT with no WHERE gives nothing without a token, and with one only what it opens of one person', async () => {
  const other = await signUp(keely);
  await importFile(other, 'whoop.zip', await whoopZip({ days: 2 }));
  const tables = [
    'profiles',
    'nights',
    'normals',
    'days',
    'workouts',
    'feed',
    'histories',
    'records',
    'digests',
    'imports',
  ];
  const peopleSeen = async (token) => {
    const seen = {};
    for (const table of tables) {
      const rows = await keely.sqlAs('keely_health_data', token, `SELECT * FROM health.${table}`);
      if (rows.length > 0) seen[table] = new Set(rows.map(({ person_id }) => person_id)).size;
    }
    return seen;
  };
  const sender = await ok(person.post('/v1/account/keys', { name: 'Band', send_only: true }));
  expect(await peopleSeen(null)).toEqual({});
  expect(await peopleSeen(sender.key)).toEqual({});
  expect(await peopleSeen(person.token)).toEqual(Object.fromEntries(tables.map((table) => [table, 1])));
  expect(await peopleSeen((await withScopes('nights')).token)).toEqual({ nights: 1, normals: 1, feed: 1 });
});
