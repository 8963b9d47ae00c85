import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startBaseline, type Baseline } from '../lib/clusters.js';

/** Debian's `webhook` signs the body alone, and finds that signature in this header. */
export const BODY_SIGNATURE = 'X-Signature';

export function startVerifyOnly(folder: string, secret: string): Promise<Baseline> {
  return startBaseline(folder, () => [process.execPath, 'bench/deliveries/verify-only.js'], { SECRET: secret });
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
  return startBaseline(folder, (port) => ['webhook', '-hooks', file, '-ip', '127.0.0.1', '-port', String(port)], {});
}
