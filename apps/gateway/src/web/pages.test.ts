import { randomBytes, randomUUID } from 'node:crypto';
import {
  addTrigger,
  connect,
  eventually,
  importFile,
  ok,
  readAll,
  registerApp,
  sharedKeely,
  signUp,
  Visitor,
  visitorOf,
  whoopZip,
} from '@keely/testing';

const keely = sharedKeely();
const open = (person, path: string) => visitorOf(person).openAs(person, path);

/** Posts the import form's parts as they are given. */
async function upload(person, body: (csrf: string) => string | Buffer | ReadableStream, signal?: AbortSignal) {
  const csrf = /name="csrf" value="([^"]+)"/.exec((await open(person, '/imports/new')).html)![1]!;
  const cookie = [...visitorOf(person).cookies].map((pair) => pair.join('=')).join('; ');
  const headers = { cookie, 'content-type': 'multipart/form-data; boundary=cut' };
  const request = { method: 'POST', redirect: 'manual', duplex: 'half', headers, signal, body: body(csrf) };
  return fetch(`${keely.url}/imports`, request as RequestInit);
}

const tokenPart = (csrf: string) => `--cut\r\nContent-Disposition: form-data; name="csrf"\r\n\r\n${csrf}\r\n`;
const filePart = (name: string) =>
  `--cut\r\nContent-Disposition: form-data; name="file"; filename="${name}"\r\nContent-Type: application/octet-stream\r\n\r\n`;
const END = '\r\n--cut--\r\n';

test('five years of trends stay under 300 KB, and the ranges drawn are the normals that the API gives', async () => {
  const person = await signUp(keely);
  await importFile(person, 'whoop.zip', await whoopZip({ days: 1827, from: '2021-01-01', workouts: [{}] }));
  for (const over of ['3m', '1y', '5y']) {
    const { html } = await open(person, `/trends?over=${over}`);
    expect(html).toMatch(/HRV: average \d+ ms.*; ([\d,]+) of \1 days measured/);
    expect(Buffer.byteLength(html)).toBeLessThan(300_000);
  }

  const { date, hrv_ms } = await ok(person.get('/v1/normals'));
  expect(date).toBe('2026-01-01');
  await importFile(person, 'next.zip', await whoopZip({ days: 1, from: '2026-01-02' }));
  expect((await open(person, '/')).html).toContain(`${Math.round(hrv_ms.low)} to ${Math.round(hrv_ms.high)} ms`);
});

test('an upload is passed on before it has ended, and one that breaks off imports nothing', async () => {
  const person = await signUp(keely);
  const [name, leaving] = [randomUUID(), new AbortController()];
  const stored = async () =>
    (await keely.sql({ text: 'SELECT * FROM health.imports WHERE name = $1', values: [name] }))[0];
  const endless = (csrf) =>
    new ReadableStream({
      start(stream) {
        stream.enqueue(Buffer.from(tokenPart(csrf) + filePart(name)));
        stream.enqueue(randomBytes(3 * 2 ** 20));
      },
    });
  const sending = upload(person, endless, leaving.signal).catch(() => 'left');
  await eventually(async () => (await stored())?.bytes >= 2 ** 21);
  leaving.abort();
  expect(await sending).toBe('left');
  await eventually(async () => (await stored())?.undone ?? true);
  expect(await readAll(person, '/v1/imports')).toEqual([]);
});

test.each([
  ['no token', () => `${filePart('a.csv')}a,b${END}`, 403],
  ['a wrong token', () => `${tokenPart('wrong')}${filePart('a.csv')}${'a,b\n'.repeat(2 ** 20)}${END}`, 403],
  ['no file', (csrf) => `${tokenPart(csrf)}${filePart('')}${END}`, 400],
  ['nothing but a token', (csrf) => `${tokenPart(csrf)}--cut--\r\n`, 400],
  [
    'a name that is too long',
    (csrf) => `${tokenPart(csrf)}${filePart('n'.repeat(300))}${'a,b\n'.repeat(2 ** 20)}${END}`,
    400,
  ],
  ['no end', (csrf) => `${tokenPart(csrf)}${filePart('a.csv')}a,b`, 400],
  ['no token and no end', () => `${filePart('a.csv')}a,b`, 403],
  ['a wrong token and no end', () => `${tokenPart('wrong')}${filePart('a.csv')}a,b`, 403],
  ['no parts', () => 'a,b', 400],
])('an upload with %s is refused', async (_, body, status) => {
  const person = await signUp(keely);
  expect((await upload(person, body)).status).toBe(status);
  expect(await readAll(person, '/v1/imports')).toEqual([]);
});

test('a preview’s credential reads what its app reads, and neither the API nor the database lets it write', async () => {
  const [person, app] = [await signUp(keely), await registerApp(keely)];
  await ok(person.patch('/v1/account', { journal_sharing: true }));
  await connect(person, app, ['journal', 'journal:write']);
  await open(person, `/connections/${app.client_id}/preview`);
  // The token never leaves the server, so the one that the page made is given a known value.
  const token = `kpv_${randomUUID()}`;
  const minted = await keely.sql({
    text: `UPDATE consent.credentials SET hash = sha256(convert_to($1, 'UTF8')) WHERE app_id = $2 AND kind = 'preview'
      RETURNING expires_at < now() + interval '2 minutes' AS brief`,
    values: [token, app.client_id],
  });
  expect(minted).toEqual([{ brief: true }]);

  expect((await keely.client(token).get('/v1/journal/entries')).status).toBe(200);
  expect((await keely.client(token).post('/v1/journal/entries', { text: 'No' })).status).toBe(403);
  const opened = `SELECT consent.person_for('journal') IS NOT NULL AS reads, consent.person_for('journal:write') IS NOT NULL AS writes`;
  expect(await keely.sqlAs('keely_journal', token, opened)).toEqual([{ reads: true, writes: false }]);
});

test('the console opens only the visitor’s own apps, and leaves their API key working', async () => {
  const [mine, theirs] = [await registerApp(keely), await registerApp(keely)];
  const trigger = await addTrigger(theirs);
  await connect(mine.owner, theirs, ['nights']);
  const statusOf = async (path) => (await open(mine.owner, `/console/apps/${path}`)).status;
  expect((await open(mine.owner, '/console')).html).toContain('href="/docs"');
  expect(await statusOf(mine.client_id)).toBe(200);
  expect(await statusOf(theirs.client_id)).toBe(404);
  expect(await statusOf(`${mine.client_id}/triggers/${trigger.id}`)).toBe(404);
  expect((await mine.get('/v1/agents')).status).toBe(200);

  const mint = { text: `SELECT consent.mint_console_key($1, sha256('key')) AS minted`, values: [theirs.client_id] };
  expect(await keely.sqlAs('keely_gateway', mine.owner.token!, mint)).toEqual([{ minted: false }]);
});

test('older journal pages reach every entry once, even past a day with more than a page of them', async () => {
  const person = await signUp(keely);
  const { id } = await ok(person.get('/v1/me'));
  await keely.sql({
    text: `INSERT INTO journal.entries (id, person_id, date, place, imported, text)
      SELECT gen_random_uuid(), $1, date '2026-03-01' - greatest(0, n - 420), n, false, 'Entry ' || n FROM generate_series(1, 450) n`,
    values: [id],
  });
  const seen = [];
  for (let path: string | undefined = '/journal'; path;) {
    const { html } = await open(person, path);
    seen.push(...html.match(/Entry \d+/g)!);
    path = /href="([^"]+)">Older/.exec(html)?.[1];
  }
  expect([seen.length, new Set(seen).size]).toEqual([450, 450]);
  expect((await open(person, '/?date=2026-03-01')).html.match(/Entry \d+/g)).toHaveLength(420);
});

test('a refused journal form keeps each answer beside its own tag', async () => {
  const person = await signUp(keely);
  const csrf = /name="csrf" value="([^"]+)"/.exec((await open(person, '/journal')).html)![1]!;
  const form = { csrf, question: 'caffeine', 'answer-0': 'no', tag: 'beer', text: 'x'.repeat(20_001) };
  const { status, html } = await visitorOf(person).open('/journal', form);
  expect(status).toBe(400);
  expect(html).toContain('id="question-0">caffeine<');
  expect(html).toContain('name="answer-0" value="no" checked');
  expect(html).toContain(form.text);
});

test('a generated account is marked on every kind of page, and a bad address gets a plain refusal', async () => {
  const account = { email: `${randomUUID()}@example.com`, password: randomUUID() };
  await ok(keely.client().post('/v1/account', { ...account, time_zone: 'UTC', generated: true }));
  const visitor = new Visitor(keely.url);
  const statuses = {
    '/': 200,
    '/console': 200,
    '/trends?over=constructor': 200,
    [(await registerApp(keely)).connect_url]: 200,
    '/?date=2026-02-30': 400,
    '/trends?to=0001-01-01': 400,
    '/imports?cursor=nonsense': 400,
    '/connections/..%2Fkeys': 404,
    '/nowhere': 404,
  };
  for (const [path, status] of Object.entries(statuses)) {
    const page = await visitor.openAs(account, path);
    expect([path, page.status, page.html.includes('Its data is generated')]).toEqual([path, status, true]);
  }
  expect((await open(await signUp(keely), '/')).html).not.toContain('generated');
});

test('an old export opens on its last night, not on the stray steps after it', async () => {
  const person = await signUp(keely);
  await importFile(person, 'whoop.zip', await whoopZip());
  await ok(person.post('/v1/sync', { samples: [{ type: 'steps', at: '2026-03-01T09:00:00Z', value: 40 }] }));
  expect((await open(person, '/')).html).toContain('<title>14 Jan 2026');
  expect((await open(person, '/trends')).html).toContain('to 14 Jan 2026');
  expect((await open(person, '/?date=2026-03-01')).html).toMatch(/See 14 Jan 2026[^]*40 steps/);
});

test('a change of device is named on Trends, and starts a new normal range', async () => {
  const person = await signUp(keely);
  await importFile(person, 'whoop.zip', await whoopZip());
  expect((await open(person, '/trends')).html).not.toContain('More than one device');
  const sleep = { start: '2026-01-14T23:00:00Z', end: '2026-01-15T07:00:00Z', hrv_ms: 120 };
  await ok(person.post('/v1/sync', { band: { name: 'Ring' }, sleeps: [sleep] }));
  expect((await open(person, '/trends')).html).toContain('More than one device');
  expect((await open(person, '/')).html).toMatch(/120 ms[^]*Learning your normal/);
});
