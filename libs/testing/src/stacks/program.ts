import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, closeSync, openSync, readFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { eventually } from '../waiting.js';

export type Env = Record<string, string>;

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Only what a program needs to run at all, so that the developer's own Keely settings never reach a test. */
export function bareEnv(): Env {
  const kept = ['PATH', 'HOME', 'TMPDIR', 'SystemRoot', 'JAVA_HOME'].filter((name) => process.env[name]);
  return Object.fromEntries(kept.map((name) => [name, process.env[name]!]));
}

/** A server that a test starts, kills and starts again. All its output goes to one file. */
export class Program {
  private child: ChildProcess | undefined;

  constructor(
    private readonly command: string[],
    readonly env: Env,
    private readonly logFile: string,
    private readonly isReady: () => Promise<boolean>,
  ) {
    appendFileSync(logFile, '');
  }

  get pid(): number | undefined {
    return this.child?.pid;
  }

  private get running(): boolean {
    return this.child?.exitCode === null && this.child.signalCode === null;
  }

  async start(): Promise<void> {
    const output = openSync(this.logFile, 'a');
    const child = spawn(this.command[0]!, this.command.slice(1), {
      env: { ...bareEnv(), ...this.env },
      stdio: ['ignore', output, output],
    });
    closeSync(output);
    this.child = child;
    const endWithUs = (): boolean => child.kill('SIGKILL');
    process.setMaxListeners(0).once('exit', endWithUs);
    child.once('exit', () => process.off('exit', endWithUs));
    await eventually(async () => !this.running || (await this.isReady()), 180_000);
    if (!this.running)
      throw new Error(
        `${this.command.join(' ')} ended at its start:\n${readFileSync(this.logFile, 'utf8').slice(-4000)}`,
      );
  }

  async kill(signal: NodeJS.Signals = 'SIGKILL'): Promise<void> {
    if (!this.running) return;
    const ended = once(this.child!, 'exit');
    this.child!.kill(signal);
    await ended;
  }
}

export const answersReady = (url: string) => async (): Promise<boolean> => (await fetch(`${url}/readyz`)).ok;
