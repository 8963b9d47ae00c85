/**
 * Durable deliveries on the cluster, against Debian's `webhook` and a Fastify server that only verifies: 1 KB bodies,
 * 64 connections, each request a new delivery. Also how fast runs finish, and how soon one starts.
 * It needs Linux, wrk, webhook and what `npm run test:full` needs.
 *
 *   npm run build && node tools/run.js bench/deliveries.ts [--seconds 10] [--rounds 3] [--runs 2000]
 *
 * `--rounds 0` or `--runs 0` leaves that part out.
 */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { registerApp, startCluster } from '@keely/testing';
import { compareAccepting } from './deliveries/accepting.js';
import { measureRunning } from './deliveries/running.js';

const { values } = parseArgs({
  options: {
    seconds: { type: 'string', default: '10' },
    rounds: { type: 'string', default: '3' },
    runs: { type: 'string', default: '2000' },
  },
});
const [seconds, rounds, runs] = [Number(values.seconds), Number(values.rounds), Number(values.runs)];

const keely = await startCluster({ ownServers: true, env: { HOOK_RATE_LIMIT_PER_MINUTE: '100000000' } });
const folder = mkdtempSync(join(tmpdir(), 'keely-bench-'));
try {
  const app = await registerApp(keely);
  if (runs > 0) await measureRunning(keely, app, runs);
  if (rounds > 0) await compareAccepting(keely, app, { folder, seconds, rounds });
} finally {
  await keely.stop();
  rmSync(folder, { recursive: true });
}
