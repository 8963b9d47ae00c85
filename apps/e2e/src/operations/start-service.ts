import { execFile } from 'node:child_process';
import { bareEnv, built } from '@keely/testing';

/** What a service that must refuse to start says as it ends. */
export function refusedStart(service, env) {
  return new Promise((resolve) => {
    execFile(
      process.execPath,
      [built(service)],
      { env: { ...bareEnv(), ...env }, timeout: 60_000 },
      (error, _, stderr) => resolve(error?.code === 1 ? stderr : 'It started.'),
    );
  });
}
