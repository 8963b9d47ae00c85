import { freePort, sharedKeely } from '@keely/testing';
import { refusedStart } from './start-service.js';

const working = { ...sharedKeely().address.operatorEnv, PORT: String(await freePort()) };

test('every setting that is missing or wrong is named, and its value is not shown', async () => {
  const wrong = {
    KEELY_SECRET: '',
    REDIS_URL: 'hunter2@redis',
    JOURNAL_URL: 'journal:8080',
    DATABASE_POOL_SIZE: 'ten',
  };
  const said = await refusedStart('journal', { ...working, ...wrong });
  expect(new Set(said.match(/^\w+/gm))).toEqual(new Set(Object.keys(wrong)));
  expect(said).not.toContain('hunter2');
});

test('a list of brokers without ports is refused', async () => {
  expect(await refusedStart('journal', { ...working, KAFKA_BROKERS: '127.0.0.1' })).toMatch(/^KAFKA_BROKERS must be/);
});

test('a service refuses any database login but its own', async () => {
  expect(await refusedStart('journal', working)).toMatch(/^DATABASE_URL must log in as keely_journal/);
});
