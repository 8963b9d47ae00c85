import { randomBytes } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import {
  addTrigger,
  connect,
  deliver,
  endOf,
  eventually,
  importFile,
  ok,
  payloadOf,
  readAll,
  registerApp,
  signUp,
  startKeely,
  stopAndRestore,
  whoopZip,
  type OwnKeely,
} from '@keely/testing';

const folder = mkdtempSync(join(tmpdir(), 'keely-backup-'));
const file = join(folder, 'backup');
const secret = { KEELY_SECRET: randomBytes(32).toString('hex') };
const otherSecret = { KEELY_SECRET: randomBytes(32).toString('hex') };
const payload = randomBytes(900_000);
let keely: OwnKeely;
let person, app, trigger, cursor, strandedRun, deleted, revokedRun;
let written = 0;

const text = () => gunzipSync(readFileSync(file)).toString();
const copyOf = (name, bytes) => (writeFileSync(join(folder, name), bytes), join(folder, name));
const entries = async () => (await readAll(person, '/v1/journal/entries')).map((entry) => Number(entry.text));
const idOf = async ({ email }) =>
  (await keely.sql({ text: 'SELECT id FROM consent.people WHERE email = $1', values: [email] }))[0].id;

function withHeader(name, change) {
  const [header, ...rest] = text().split('\n');
  const changed = JSON.parse(header);
  change(changed);
  return copyOf(name, gzipSync([JSON.stringify(changed), ...rest].join('\n')));
}

beforeAll(async () => {
  keely = await startKeely(secret);
  Object.assign(keely.address.operatorEnv, secret);
  let leaver;
  [person, leaver, app] = await Promise.all([signUp(keely), signUp(keely), registerApp(keely)]);
  await importFile(leaver, 'export.zip', await whoopZip({ days: 3, from: '2026-01-01' }));
  deleted = await idOf(leaver);
  trigger = await addTrigger(app);
  const personal = await addTrigger(app, { person: (await connect(person, app, [])).id });
  [strandedRun, revokedRun] = await Promise.all([ok(deliver(trigger, payload)), ok(deliver(personal))]);
  await Promise.all([endOf(app, strandedRun.runId), endOf(app, revokedRun.runId)]);
  cursor = (await ok(person.get('/v1/changes'))).cursor;

  // The tables as they are while a firing, a deletion and a disconnection have left their outboxes but wait in Kafka.
  await keely.sql(
    `DELETE FROM runner.runs WHERE id = '${strandedRun.runId}'`,
    `DELETE FROM consent.people WHERE id = '${deleted}'`,
    'DELETE FROM consent.grants',
  );
});

afterAll(async () => {
  await keely?.stop();
  rmSync(folder, { recursive: true });
});

test('a backup is taken while requests go on, for its owner’s eyes, and without the secret', async () => {
  const write = () => ok(person.post('/v1/journal/entries', { date: '2026-05-04', text: String(++written) }));
  await write();
  let result;
  void keely.command(['backup', file]).then((ended) => (result = ended));
  while (!result) await write();
  await write();

  expect(result).toMatchObject({ code: 0, stderr: '' });
  expect(readdirSync(folder)).toEqual(['backup']);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  for (const hidden of [secret.KEELY_SECRET, trigger.secret, person.token]) expect(text()).not.toContain(hidden);
});

test('a backup overwrites no file unless told to, and a restore waits for Keely to stop', async () => {
  expect((await keely.command(['backup', file])).stderr).toContain('--replace');
  expect((await keely.command(['restore', file, '--replace'])).stderr).toMatch(/Keely is running/);
});

test('a restore that is refused, or fails halfway, says why and changes nothing', async () => {
  const refusals = [
    [[file], /already holds data.*--replace/],
    [[copyOf('cut', readFileSync(file).subarray(0, -4)), '--replace'], /cut off/],
    [[copyOf('foreign', gzipSync('a,b\n')), '--replace'], /not a Keely backup/],
    [[withHeader('newer', ({ migrations }) => migrations.journal.push('Later1')), '--replace'], /newer release/],
    [[file, '--replace'], /another KEELY_SECRET/, otherSecret],
    [[copyOf('odd', gzipSync(text().replace('"delivery_id"', '"odd"'))), '--replace'], /\.odd, which/],
  ];
  for (const [args, cause, env] of refusals) {
    expect(await stopAndRestore(keely, args, env)).toMatchObject({ code: 1, stderr: expect.stringMatching(cause) });
  }
  await keely.restart();
  expect(await entries()).toHaveLength(written);
  await ok(person.get(`/v1/changes?cursor=${cursor}`));
});

describe('after a restore of an earlier release’s backup, without its secret', () => {
  beforeAll(async () => {
    const earlier = withHeader('earlier', ({ migrations }) => migrations['agent-runner'].pop());
    const restored = await stopAndRestore(keely, [earlier, '--replace', '--lost-secret'], otherSecret);
    expect(restored).toMatchObject({ code: 0, stderr: '' });
    await keely.restart(otherSecret);
  });

  test('the data is that of one moment, and old cursors are reset', async () => {
    const restored = (await entries()).sort((a, b) => a - b);
    expect(restored.length).toBeLessThan(written);
    expect(restored).toEqual(restored.map((_, index) => index + 1));
    // The feed is another table, which the same transactions wrote.
    const [{ count }] = await keely.sql(
      `SELECT count(*)::int FROM journal.feed WHERE person_id = '${await idOf(person)}'`,
    );
    expect(count).toBe(restored.length);
    expect(await person.get(`/v1/changes?cursor=${cursor}`)).toMatchObject({
      status: 410,
      body: { error: 'cursor_reset' },
    });
  });

  test('a firing that had no run gets one, with its payload', async () => {
    expect(await endOf(app, strandedRun.runId)).toMatchObject({ status: 'succeeded' });
    expect((await payloadOf(app, strandedRun)).equals(payload)).toBe(true);
  });

  test('deletions that had not been carried out are', async () => {
    const left = `SELECT FROM health.nights WHERE person_id = '${deleted}'
      UNION ALL SELECT FROM runner.run_contents WHERE run_id = '${revokedRun.runId}'`;
    expect(text()).toContain(deleted);
    await eventually(async () => (await keely.sql(left)).length === 0);
  });

  test('a webhook is shut until its owner rotates its secret', async () => {
    expect((await deliver(trigger)).status).toBe(401);
    const rotated = await ok(app.post(`/v1/triggers/${trigger.id}/rotate-secret`, {}));
    const { runId } = await ok(deliver({ ...trigger, secret: rotated.secret }));
    expect(await endOf(app, runId)).toMatchObject({ status: 'succeeded' });
  });
});
