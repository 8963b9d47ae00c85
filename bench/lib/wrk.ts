import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

export interface WrkOptions {
  url: string;
  seconds: number;
  connections?: number;
  headers?: Record<string, string>;
  /** Lua for wrk, such as a `request` function. It runs on one thread. */
  script?: string;
}

export interface WrkResult {
  requests: number;
  perSecond: number;
  p50Ms: number;
  p99Ms: number;
}

const REPORT = `
function done(summary, latency)
  local e = summary.errors
  print(string.format('{"requests":%d,"us":%d,"p50":%d,"p99":%d,"refused":%d,"broken":%d}', summary.requests,
    summary.duration, latency:percentile(50), latency:percentile(99), e.status, e.connect + e.read + e.write + e.timeout))
end`;

/** Loads a server with wrk. A pass in which any request failed has no result. */
export async function wrk({
  url,
  seconds,
  connections = 64,
  headers = {},
  script = '',
}: WrkOptions): Promise<WrkResult> {
  const folder = await mkdtemp(join(tmpdir(), 'keely-wrk-'));
  try {
    const file = join(folder, 'script.lua');
    await writeFile(file, script + REPORT);
    const { stdout } = await promisify(execFile)('wrk', [
      ...['--threads=1', `--connections=${connections}`, `--duration=${seconds}s`, '--timeout=30s', `--script=${file}`],
      ...Object.entries(headers).map(([name, value]) => `--header=${name}: ${value}`),
      url,
    ]);
    const { requests, us, p50, p99, refused, broken } = JSON.parse(stdout.trim().split('\n').at(-1)!);
    if (refused + broken > 0)
      throw new Error(`${url} refused ${refused} of ${requests} requests, and broke off ${broken}.`);
    return { requests, perSecond: requests / (us / 1e6), p50Ms: p50 / 1000, p99Ms: p99 / 1000 };
  } finally {
    await rm(folder, { recursive: true });
  }
}
