import { execFileSync } from 'node:child_process';
import { chmodSync, chownSync, copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../../waiting.js';
import { sqlOnServer } from '../keely.js';
import { freePort, Program, type Account } from '../program.js';
import { pathOf, run } from './programs.js';
import type { Server, ServerOptions } from './server.js';

/** Room for eight clusters at once, at five services with ten connections each. */
const MOST_CONNECTIONS = 400;

/** PostgreSQL refuses to run as root. */
function account(): Account {
  if (process.getuid?.() !== 0) return {};
  const idOf = (flag: string): number => Number(execFileSync('id', [flag, 'nobody']));
  return { uid: idOf('-u'), gid: idOf('-g') };
}

export class Postgres implements Server {
  private constructor(
    private readonly program: Program,
    /** The superuser's. */
    readonly url: string,
  ) {}

  static async create({ folder, password, certificate }: ServerOptions): Promise<Postgres> {
    const user = account();
    const home = join(folder, 'postgres');
    const data = join(home, 'data');
    const handOver = (path: string, mode: number): string => {
      chmodSync(path, mode);
      if (user.uid !== undefined) chownSync(path, user.uid, user.gid!);
      return path;
    };
    mkdirSync(home);
    handOver(home, 0o700);
    writeFileSync(join(home, 'password'), password);
    const passwordFile = handOver(join(home, 'password'), 0o600);
    await run(
      pathOf('initdb'),
      ['-D', data, '-U', 'postgres', '--pwfile', passwordFile, '-E', 'UTF8', '--no-locale', '--no-sync'],
      { ...user, cwd: home, env: {} },
    );
    writeFileSync(
      join(data, 'pg_hba.conf'),
      `${certificate ? 'hostssl' : 'host'} all all 127.0.0.1/32 scram-sha-256\n`,
    );

    const port = await freePort();
    const url = new URL(`postgres://postgres:${password}@127.0.0.1:${port}/postgres`);
    const settings = [
      `port=${port}`,
      'listen_addresses=127.0.0.1',
      'unix_socket_directories=',
      `max_connections=${MOST_CONNECTIONS}`,
      // In the data folder, so that a killed server leaves nothing outside it.
      'dynamic_shared_memory_type=mmap',
      'log_parameter_max_length=0',
    ];
    if (certificate) {
      copyFileSync(certificate.keyFile, join(home, 'key.pem'));
      const keyFile = handOver(join(home, 'key.pem'), 0o600);
      settings.push('ssl=on', `ssl_cert_file=${certificate.certFile}`, `ssl_key_file=${keyFile}`);
      url.hostname = 'localhost';
      url.search = new URLSearchParams({ sslmode: 'verify-full', sslrootcert: certificate.certFile }).toString();
    }
    const command = [pathOf('postgres'), '-D', data, ...settings.flatMap((setting) => ['-c', setting])];
    const answers = async (): Promise<boolean> => Boolean(await sqlOnServer(url.href, []));
    const options = { ...user, cwd: home };
    return new Postgres(
      new Program(command, { LC_ALL: 'C' }, join(folder, 'postgres.log'), answers, options),
      url.href,
    );
  }

  get pid(): number | undefined {
    return this.program.pid;
  }

  /** After a kill, it refuses to start until the last of its old processes has gone. */
  async start(): Promise<void> {
    await eventually(() => this.program.start().then(() => true), 10_000);
  }

  async kill(signal: NodeJS.Signals = 'SIGKILL'): Promise<void> {
    if (signal !== 'SIGKILL' || !this.program.running) return this.program.kill(signal);
    // Each connection is a process of its own, which would otherwise finish what it is doing.
    const [children] = await sqlOnServer(this.url, [
      { text: 'SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()' },
    ]);
    const ended = this.program.kill();
    for (const { pid } of children!) {
      try {
        process.kill(pid, 'SIGKILL');
      } catch {
        // It has already ended.
      }
    }
    await ended;
  }
}
