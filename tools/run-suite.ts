// Starts the Keely that most tests share, runs Jest against it, and stops it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { shareKeely, startKeely } from '@keely/testing';

const keely = await startKeely();
try {
  const jest = spawn(
    process.execPath,
    ['--experimental-vm-modules', '--no-warnings', 'node_modules/jest/bin/jest.js', ...process.argv.slice(2)],
    { stdio: 'inherit', env: { ...process.env, ...shareKeely(keely) } },
  );
  const [code] = (await once(jest, 'exit')) as [number | null];
  process.exitCode = code ?? 1;
  if (code !== 0) console.error(`The end of the shared server’s log:\n${keely.log().slice(-6000)}`);
} finally {
  await keely.stop();
}
