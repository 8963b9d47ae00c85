import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { acceptsConnections, freePort, Program } from '@keely/testing';

export interface Baseline {
  url: string;
  program: Program;
}

/** Debian's `webhook` signs the body alone, and finds that signature in this header. */
export const BODY_SIGNATURE = 'X-Signature';

async function serve(folder: string, commandFor: (port: number) => string[], secret: string): Promise<Baseline> {
  const port = await freePort();
  const env = { PORT: String(port), SECRET: secret };
  const program = new Program(commandFor(port), env, join(folder, 'log'), acceptsConnections(port));
  await program.start();
  return { url: `http://127.0.0.1:${port}/hooks/bench`, program };
}

export function startVerifyOnly(folder: string, secret: string): Promise<Baseline> {
  return serve(folder, () => [process.execPath, 'bench/deliveries/verify-only.js'], secret);
}

/** With an HMAC rule, waiting for `/bin/true`. It stores nothing. */
export function startDebianWebhook(folder: string, secret: string): Promise<Baseline> {
  const file = join(folder, 'hooks.json');
  const match = { type: 'payload-hmac-sha256', secret, parameter: { source: 'header', name: BODY_SIGNATURE } };
  const hook = {
    id: 'bench',
    'execute-command': '/bin/true',
    'include-command-output-in-response': true,
    'trigger-rule-mismatch-http-response-code': 401,
    'trigger-rule': { match },
  };
  writeFileSync(file, JSON.stringify([hook]));
  return serve(folder, (port) => ['webhook', '-hooks', file, '-ip', '127.0.0.1', '-port', String(port)], secret);
}
