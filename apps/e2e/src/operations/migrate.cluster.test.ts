import { randomBytes } from 'node:crypto';
import { administer, databaseUrl, sharedKeely, sharedServers, sqlOnServer } from '@keely/testing';

const servers = sharedServers();

test('three migrations at once, by an administrator who is no superuser, apply each step once', async () => {
  const name = `managed_${randomBytes(4).toString('hex')}`;
  await administer(servers, `CREATE ROLE ${name} LOGIN CREATEROLE PASSWORD '${servers.password}'`);
  // From PostgreSQL 16, only a role's maker may grant it, and here the suite's own migration made them.
  await administer(
    servers,
    `DO $$ DECLARE role text; BEGIN
       FOR role IN SELECT rolname FROM pg_roles
         WHERE rolname LIKE 'keely\\_%' AND current_setting('server_version_num')::int >= 160000
       LOOP EXECUTE format('GRANT %I TO ${name} WITH ADMIN TRUE, INHERIT FALSE, SET FALSE', role); END LOOP;
     END $$`,
  );
  await administer(servers, `CREATE DATABASE ${name} OWNER ${name}`);
  const env = { DATABASE_URL: databaseUrl(servers, name, name), JOURNAL_DATABASE_PASSWORD: servers.password };

  const runs = await Promise.all([1, 2, 3].map(() => sharedKeely().command(['migrate'], env)));

  expect(runs).toMatchObject(Array(3).fill({ code: 0, stderr: '' }));
  const applied = runs.flatMap(({ stdout }) => stdout.match(/(?<=^Applied journal: ).*/gm) ?? []);
  const expected = await sharedKeely().sql('SELECT name FROM journal.migrations');
  expect(applied.sort()).toEqual(expected.map((row) => row.name).sort());
  const asService = databaseUrl(servers, name, 'keely_journal');
  expect(await sqlOnServer(asService, [{ text: 'SELECT * FROM journal.entries' }])).toEqual([[]]);
});

test('a login that may not make roles or schemas is told what it needs', async () => {
  const DATABASE_URL = databaseUrl(servers, 'postgres', 'keely_journal');
  expect(await sharedKeely().command(['migrate'], { DATABASE_URL })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('DATABASE_URL must log in as the database’s owner, with CREATEROLE'),
  });
});
