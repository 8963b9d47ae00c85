import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import {
  allowModel,
  connect,
  endOf,
  eventually,
  importFile,
  ok,
  registerApp,
  sharedKeely,
  signUp,
  startModel,
  whoopZip,
} from '@keely/testing';

const keely = sharedKeely();

async function example([script, ...words], env) {
  const options = { env: { KEELY_URL: keely.url, ...env } };
  return (await promisify(execFile)(process.execPath, [`examples/${script}`, ...words], options)).stdout;
}

async function connected(scopes) {
  const [app, person] = await Promise.all([registerApp(keely), signUp(keely)]);
  await ok(person.patch('/v1/account', { journal_sharing: true }));
  return { app, person, connection: await connect(person, app, scopes) };
}

test('the mirror follows additions, an undo and a withdrawn scope', async () => {
  const { app, person, connection } = await connected(['nights', 'workouts']);
  const folder = mkdtempSync(join(tmpdir(), 'keely-mirror-'));
  const catchUp = async () => {
    await example(['mirror-feed.js', join(folder, 'mirror.json')], { KEELY_TOKEN: connection.token });
    return JSON.parse(readFileSync(join(folder, 'mirror.json'), 'utf8')).records;
  };
  const nights = async () =>
    Object.fromEntries((await ok(person.get('/v1/nights'))).data.map((night) => [night.date, night]));

  await importFile(person, 'january.zip', await whoopZip({ days: 4 }));
  const february = await importFile(person, 'february.zip', await whoopZip({ days: 4, from: '2026-02-01' }));
  const before = await catchUp();
  expect([before.nights, Object.keys(before.workouts).length]).toEqual([await nights(), 4]);

  await ok(person.delete(`/v1/imports/${february.id}`));
  await ok(person.patch(`/v1/account/connections/${app.client_id}`, { scopes: ['nights'] }));
  expect(await catchUp()).toEqual({ nights: await nights() });
  rmSync(folder, { recursive: true });
});

test('the morning briefing is written once on trial, and once when new nights arrive', async () => {
  const { app, person } = await connected(['nights', 'days', 'journal', 'journal:write']);
  const model = await startModel(({ turn, user, results: [day] }) => {
    if (turn === 0)
      return { calls: [{ name: 'get_day', input: { date: /"date":"(.*?)"/.exec(user)[1] } }, { name: 'get_normals' }] };
    const text = `HRV was ${day.nights?.hrv_ms ?? 'not measured'}.`;
    return turn === 1 ? { calls: [{ name: 'add_journal_entry', input: { date: day.date, text } }] } : { text };
  });
  await allowModel(keely, app, model);
  expect(await example(['morning-briefing.js', '2025-12-01'], { KEELY_API_KEY: app.token })).toContain(
    'HRV was not measured.',
  );

  await importFile(person, 'whoop.zip', await whoopZip({ days: 3, hrv: 61 }));
  const entries = async () => (await ok(person.get('/v1/journal/entries'))).data;
  await eventually(async () => (await entries()).length > 1);
  expect(await entries()).toMatchObject([{ date: '2026-01-03', text: 'HRV was 61.' }, { date: '2025-12-01' }]);
});

test('the coffee webhook logs a tag, but not for a decaf', async () => {
  const { app, person } = await connected(['journal', 'journal:write']);
  const [, HOOK_URL, HOOK_SECRET] = /HOOK_URL=(\S+) HOOK_SECRET=(\S+)/.exec(
    await example(['coffee-webhook.js', 'setup'], { KEELY_API_KEY: app.token }),
  );
  const tagsAfter = async (drink) => {
    const printed = await example(['coffee-webhook.js', 'send', drink], { HOOK_URL, HOOK_SECRET });
    await endOf(app, printed.trim().split(' ').at(-1));
    return (await ok(person.get('/v1/journal/tags'))).data;
  };
  expect(await tagsAfter('decaf')).toEqual([]);
  expect(await tagsAfter('espresso')).toMatchObject([{ name: 'coffee', present: true }]);
});
