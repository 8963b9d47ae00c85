import { appendFileSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { addTrigger, deliver, ok, operate, registerApp, startEmbedded } from '@keely/testing';

let keely, trigger;
const path = (...names) => join(keely.address.operatorEnv.KEELY_DATA_DIR, ...names);
const secret = () => readFileSync(path('secret'), 'utf8').trim();
const refusal = async (args, env?) => (await keely.command(args, { PORT: keely.program.env.PORT, ...env })).stderr;

beforeAll(async () => {
  keely = await startEmbedded();
  trigger = await addTrigger(await registerApp(keely));
});
afterAll(() => keely?.stop());

// If this fails after an upgrade of PGlite, every folder in use would be stranded. Do not just change the figures:
// first give `keely start` a way to move a folder over, such as a backup made with the earlier PGlite.
test('PGlite writes the format that existing folders have', async () => {
  const [format] = await keely.sql('SELECT pg_control_version, catalog_version_no FROM pg_control_system()');
  expect({ major: readFileSync(path('postgres', 'PG_VERSION'), 'utf8').trim(), ...format }).toEqual({
    major: '19',
    pg_control_version: 1905,
    catalog_version_no: 202610061,
  });
});

test('after rotate-secret, only the new secret starts Keely, and sealed values still work', async () => {
  const old = secret();
  expect(await refusal(['rotate-secret'])).toContain('Stop it first');
  await keely.crash();
  await operate(keely, ['rotate-secret']);
  expect(secret()).not.toBe(old);
  expect(statSync(path('retired-secrets')).mode & 0o777).toBe(0o600);
  expect(await refusal(['start'], { KEELY_SECRET: old })).toMatch(/^KEELY_SECRET is not the secret/);
  await keely.restart();
  await ok(deliver(trigger));
});

test('a rotation that was cut off before it resealed is finished by the next start', async () => {
  await keely.crash();
  appendFileSync(path('retired-secrets'), `${secret()}\n`);
  writeFileSync(path('secret'), 'n'.repeat(43));
  await keely.restart();
  await ok(deliver(trigger));
});

test('a folder of another PostgreSQL version is refused, with the way to move it', async () => {
  await keely.crash();
  writeFileSync(path('postgres', 'PG_VERSION'), '18\n');
  expect(await refusal(['start'])).toMatch(/made by PostgreSQL 18.*keely backup/);
});
