import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { copyBlankDatabase } from './blank-database.js';
import { built, OwnKeely } from './keely.js';
import { answersReady, freePort, Program, type Env } from './program.js';

export interface EmbeddedOptions {
  command?: string[];
  /** Keely makes its data folder itself, which takes seconds longer. */
  firstStart?: boolean;
}

export class EmbeddedKeely extends OwnKeely {
  private constructor(
    private readonly folder: string,
    readonly program: Program,
    url: string,
  ) {
    super({ url, logFile: join(folder, 'log'), operatorEnv: { KEELY_DATA_DIR: join(folder, 'data') } });
  }

  static async start(
    env: Env,
    { command = [process.execPath, built('keely'), 'start'], firstStart }: EmbeddedOptions = {},
  ): Promise<EmbeddedKeely> {
    const folder = mkdtempSync(join(tmpdir(), 'keely-test-'));
    if (!firstStart) copyBlankDatabase(join(folder, 'data'));
    const port = await freePort();
    const url = `http://127.0.0.1:${port}`;
    const settings = { PORT: String(port), KEELY_DATA_DIR: join(folder, 'data'), ...env };
    const keely = new EmbeddedKeely(
      folder,
      new Program(command, settings, join(folder, 'log'), answersReady(url)),
      url,
    );
    await keely.program.start();
    return keely;
  }

  crash(): Promise<void> {
    return this.program.kill();
  }

  async restart(env: Env = {}): Promise<void> {
    await this.program.kill('SIGTERM');
    Object.assign(this.program.env, env);
    await this.program.start();
  }

  async stop(): Promise<void> {
    await this.program.kill();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
