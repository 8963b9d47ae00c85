import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { bareEnv } from '@keely/testing';

const VERSION = '4.32.5';
const VENV = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'keely', `schemathesis-${VERSION}`);
const PROGRAM = join(VENV, 'bin', 'schemathesis');

export function installSchemathesis(): void {
  if (existsSync(PROGRAM)) return;
  console.log(`Installing Schemathesis into ${VENV}. It needs Python 3.10 or later, with venv.`);
  execFileSync('python3', ['-m', 'venv', VENV], { stdio: 'inherit' });
  execFileSync(join(VENV, 'bin', 'pip'), ['install', '--quiet', `schemathesis==${VERSION}`], { stdio: 'inherit' });
}

/** Whether it found nothing wrong with these operations. */
export async function fuzz(url: string, token: string, operationIds: string[]): Promise<boolean> {
  const cwd = resolve('.cache/schemathesis');
  mkdirSync(cwd, { recursive: true });
  const args = [
    ...['--config-file', resolve('tools/test-api/schemathesis.toml'), 'run', `${url}/openapi.json`],
    ...operationIds.flatMap((id) => ['--include-operation-id', id]),
  ];
  const env = { ...bareEnv(), KEELY_URL: url, KEELY_TOKEN: token };
  const [code] = (await once(spawn(PROGRAM, args, { cwd, env, stdio: 'inherit' }), 'exit')) as [number | null];
  return code === 0;
}
