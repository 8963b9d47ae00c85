import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { PGlite } from '@electric-sql/pglite';
import { copyLive } from './live-copy.js';

const folder = mkdtempSync(join(tmpdir(), 'keely-copy-'));
afterAll(() => rmSync(folder, { recursive: true }));

test('a copy that is taken through writes and checkpoints is the database of one moment', async () => {
  const live = await PGlite.create(join(folder, 'live'));
  await live.exec(`CREATE TABLE a AS SELECT id, 0 AS n FROM generate_series(1, 500) id; CREATE TABLE b AS TABLE a`);
  let copied = false;
  const copying = copyLive(join(folder, 'live'), join(folder, 'copy'), new AbortController().signal).finally(
    () => (copied = true),
  );
  for (let turn = 1; !copied; turn++) {
    if (turn % 50 === 0) await live.exec('UPDATE a SET n = n + 1; UPDATE b SET n = n + 1');
    // A new log file each time, so that the one which the copy began with is let go.
    if (turn % 500 === 0 && turn <= 1500)
      for (const step of ['SELECT pg_switch_wal()', 'VACUUM a', 'CHECKPOINT']) await live.exec(step);
    await setImmediate();
  }
  await copying;
  await live.close();

  const copy = await PGlite.create(join(folder, 'copy'));
  const { rows } = await copy.query('SELECT n, count(*) FROM (TABLE a UNION ALL TABLE b) every GROUP BY n');
  await copy.close();
  expect(rows).toEqual([{ n: expect.any(Number), count: 1000 }]);
  expect(rows[0].n).toBeGreaterThanOrEqual(30);
});
