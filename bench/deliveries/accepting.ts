import { ok as assert } from 'node:assert';
import { createHmac, randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { signatureHeader } from '@keely/signatures';
import { addTrigger, eventually, type App, type ClusterKeely } from '@keely/testing';
import { cpuSeconds } from '../lib/cpu.js';
import { median, printTable } from '../lib/figures.js';
import { wrk, type WrkResult } from '../lib/wrk.js';
import { BODY_SIGNATURE, startDebianWebhook, startVerifyOnly } from './baselines.js';

const CONNECTIONS = 64;
const BODY = JSON.stringify({ note: 'x'.repeat(1024 - '{"note":""}'.length) });
/** More than any contender can answer. If they do run out, the pass fails. */
const SIGNED_PER_SECOND = 60_000;

interface Contender {
  name: string;
  url: string;
  pids: number[];
  /** Waits for the work that a pass left behind, and checks it. */
  settle?(answered: number): Promise<void>;
  passes: (WrkResult & { cpuUs: number })[];
}

/** wrk cannot sign, so it is given a list of new deliveries. Every contender gets the same kind of request. */
function scriptOfDeliveries(folder: string, secret: string, seconds: number): string {
  const file = join(folder, 'deliveries');
  const lines = Array.from({ length: SIGNED_PER_SECOND * seconds }, () => {
    const deliveryId = randomUUID();
    return `${deliveryId} ${signatureHeader({ secret, deliveryId, body: BODY, now: Date.now() })}`;
  });
  writeFileSync(file, lines.join('\n'));
  return `
    local list, head, tail = io.open([[${file}]])
    function init()
      wrk.headers['Keel-Delivery-Id'] = '@'
      head, tail = wrk.format('POST', nil, nil, [[${BODY}]]):match('([^@]*)@(.*)')
    end
    function request()
      local line = list:read() or ''
      return head .. line:sub(1, 36) .. '\\r\\nKeel-Signature: ' .. line:sub(38) .. tail
    end`;
}

/** Every answer has its own row, whole. Up to one more for each connection was under way when wrk stopped. */
function ledgerCheck(keely: ClusterKeely, triggerId: string): (answered: number) => Promise<void> {
  let before = 0;
  return async (answered) => {
    await eventually(async () => (await keely.sql('SELECT FROM triggers.outbox LIMIT 1')).length === 0);
    const [{ stored }] = await keely.sql(`SELECT count(*)::int AS stored FROM triggers.firings
      WHERE trigger_id = '${triggerId}' AND duplicates = 0 AND length(payload) = ${BODY.length}`);
    const added = stored - before;
    assert(added >= answered && added <= answered + CONNECTIONS, `${answered} were answered, but ${added} stored.`);
    before = stored;
  };
}

function report([ours, ...baselines]: Contender[]): void {
  const rates = ({ passes }: Contender): number[] => passes.map(({ perSecond }) => perSecond);
  printTable(
    [ours!, ...baselines].map((each) => ({
      Server: each.name,
      'Requests a second': median(rates(each)),
      'Slowest pass': Math.min(...rates(each)),
      'Fastest pass': Math.max(...rates(each)),
      'p99 (ms)': median(each.passes.map(({ p99Ms }) => p99Ms)),
      'CPU a request (µs)': median(each.passes.map(({ cpuUs }) => cpuUs)),
      'Keely’s rate against it': median(rates(each).map((rate, round) => rates(ours!)[round]! / rate)),
    })),
  );
}

/** The contenders take turns, so that a busy moment on the machine hits them alike. The first round only warms up. */
export async function compareAccepting(
  keely: ClusterKeely,
  app: App,
  { folder, seconds, rounds }: { folder: string; seconds: number; rounds: number },
): Promise<void> {
  const { id, secret } = await addTrigger(app);
  // No contender runs anything of substance, so the events wait in Kafka.
  await Promise.all(keely.replicas['agent-runner'].map((runner) => runner.kill('SIGTERM')));
  const [verifyOnly, debian] = [await startVerifyOnly(folder, secret), await startDebianWebhook(folder, secret)];
  const ingest = keely.replicas['triggers-ingest'][0]!;
  const { postgres, redis, kafka } = keely.servers;
  const contenders: Contender[] = [
    {
      name: 'Keely, with PostgreSQL, Redis and Kafka',
      url: `${ingest.url}/hooks/${id}`,
      pids: [ingest, postgres, redis, kafka].map(({ pid }) => pid!),
      settle: ledgerCheck(keely, id),
      passes: [],
    },
    { name: 'Fastify, only verifying', url: verifyOnly.url, pids: [verifyOnly.program.pid!], passes: [] },
    { name: 'Debian’s webhook', url: debian.url, pids: [debian.program.pid!], passes: [] },
  ];
  const headers = {
    'Content-Type': 'application/json',
    [BODY_SIGNATURE]: createHmac('sha256', secret).update(BODY).digest('hex'),
  };
  try {
    for (let round = 0; round <= rounds; round++) {
      const script = scriptOfDeliveries(folder, secret, seconds);
      for (const { url, pids, settle, passes } of contenders) {
        const before = cpuSeconds(...pids);
        const result = await wrk({ url, seconds, connections: CONNECTIONS, headers, script });
        await settle?.(result.requests);
        if (round > 0) passes.push({ ...result, cpuUs: ((cpuSeconds(...pids) - before) * 1e6) / result.requests });
      }
    }
  } finally {
    await Promise.all([verifyOnly.program.kill(), debian.program.kill()]);
  }
  report(contenders);
}
