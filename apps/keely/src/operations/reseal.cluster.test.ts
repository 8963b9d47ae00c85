import { randomBytes } from 'node:crypto';
import {
  addTrigger,
  authorizationRequest,
  deliver,
  endOf,
  ok,
  operate,
  registerApp,
  startCluster,
  visitorOf,
} from '@keely/testing';

const [old, fresh] = [1, 2].map(() => randomBytes(32).toString('hex'));
let keely;
afterAll(() => keely?.stop());

async function roll(services, KEELY_SECRET, KEELY_PREVIOUS_SECRET) {
  const restart = async (replica) => {
    await replica.kill('SIGTERM');
    Object.assign(replica.env, { KEELY_SECRET, KEELY_PREVIOUS_SECRET });
    await replica.start();
  };
  await Promise.all(services.flatMap((service) => keely.replicas[service]).map(restart));
}

test('KEELY_SECRET is changed one service at a time, and the old one cannot be dropped before a reseal', async () => {
  keely = await startCluster({ env: { KEELY_SECRET: old, KEELY_PREVIOUS_SECRET: fresh } });
  const app = await registerApp(keely, { notify_url: 'https://app.example/notify' });
  const trigger = await addTrigger(app);
  const runs = async () => expect((await endOf(app, (await ok(deliver(trigger))).runId)).status).toBe('succeeded');
  const visitor = visitorOf(app.owner);
  const consentPage = await visitor.openAs(app.owner, authorizationRequest(app).url);

  // The runner goes on showing the old service token, and the open page has the old form token and cookies.
  await roll(['gateway', 'triggers-ingest'], fresh, old);
  await runs();
  const answered = await visitor.submit(consentPage, { scope: ['nights'], decision: 'allow' });
  expect(answered.url.searchParams.has('code')).toBe(true);

  await expect(roll(['journal'], fresh, '')).rejects.toThrow('KEELY_SECRET is not the secret');
  await roll(['agent-runner', 'health-data'], fresh, old);
  expect(await operate(keely, ['reseal'], { KEELY_SECRET: fresh, KEELY_PREVIOUS_SECRET: old })).toContain(
    'Resealed: 2.',
  );
  await roll(['journal', 'triggers-ingest'], fresh, '');
  await runs();
});
