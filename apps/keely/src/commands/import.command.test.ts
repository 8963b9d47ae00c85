import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readAll, sharedKeely, signUp, whoopFiles } from '@keely/testing';

const keely = sharedKeely();
const folder = mkdtempSync(join(tmpdir(), 'keely-test-'));
afterAll(() => rmSync(folder, { recursive: true }));

test('a folder is imported as one export, and the report is printed', async () => {
  const person = await signUp(keely);
  mkdirSync(join(folder, 'whoop'));
  for (const [name, text] of Object.entries({ ...whoopFiles(), '.hidden': 'x', 'notes.txt': 'x' }))
    writeFileSync(join(folder, 'whoop', name), text);
  const { code, stdout } = await keely.command(['import', join(folder, 'whoop')], { KEELY_KEY: person.token });
  expect(code).toBe(0);
  expect(stdout).toMatch(/^Imported whoop\.zip \(whoop\).*\n +nights +14 added, 0 updated/);
  expect(stdout.match(/Skipped .*?:/g)).toEqual(['Skipped whoop/notes.txt:']);
  expect(await readAll(person, '/v1/nights')).toHaveLength(14);
});

test('a file that fails, a missing one and a wrong key each end it with the cause', async () => {
  const person = await signUp(keely);
  const notes = join(folder, 'notes.txt');
  writeFileSync(notes, 'Not an export');
  const run = async (path, key) => {
    const { code, stderr } = await keely.command(['import', path, '--key', key, '--url', keely.url]);
    return `${code} ${stderr}`;
  };
  expect(await run(notes, person.token)).toMatch(/^1 Nothing was imported\. notes\.txt: .*not recognised/);
  expect(await run(join(folder, 'absent.zip'), person.token)).toMatch(/^1 Cannot read .*absent\.zip: ENOENT/);
  expect(await run(notes, 'wrong')).toMatch(/^1 The token is unknown/);
});
