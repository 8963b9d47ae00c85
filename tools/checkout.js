// What the other scripts need before any package is installed, so this file imports only Node.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** Runs a program in the checkout, and ends this process if it fails. */
export function run(command, args, options = {}) {
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: 'inherit', ...options });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

export function node(args, env = {}) {
  run(process.execPath, args, { env: { ...process.env, ...env } });
}

const changedAt = (path) => statSync(root + path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Installs the locked packages, unless they are there already. */
export function install() {
  if (changedAt('node_modules/.package-lock.json') >= changedAt('package-lock.json')) return;
  run('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'], {
    shell: process.platform === 'win32',
  });
}

/** Whether the embedded program was built after the last change to anything that goes into it. */
export function isBuilt() {
  // The licences are written last, so a build that was cut off does not count.
  const builtAt = Math.min(changedAt('dist/keely.commands.js'), changedAt('dist/THIRD-PARTY.txt'));
  const sources = ['apps', 'libs', 'tools'].flatMap((folder) =>
    readdirSync(root + folder, { recursive: true }).map((path) => `${folder}/${path}`),
  );
  const others = ['.swcrc', 'docs/openapi.json', 'package-lock.json', 'tsconfig.base.json'];
  return [...sources, ...others].every((path) => changedAt(path) < builtAt);
}
