import type pg from 'pg';
import { sqlState } from './faults.js';

const ALREADY_FAILED = '25P02';

/** The mode of a transaction that is a single query. */
export const ONE_STATEMENT = 'READ ONLY';

/** A borrowed connection. Statements run in the order they are sent, and need not wait for each other's answers. */
export class Connection {
  private previous: Promise<unknown> = Promise.resolve();
  private failure: unknown;
  private begun = false;
  private committed: Promise<void> | undefined;

  constructor(private readonly client: pg.Client) {}

  /** Whether statements that are sent together share a round trip. PGlite's take turns. */
  get pipelines(): boolean {
    return this.client.pipeline === true;
  }

  /** A service logs in as its caller's role, so a request need not pay for switching to it. */
  async begin(mode: string, role: string): Promise<void> {
    const hasRole = this.client.user === role;
    if (hasRole && mode === ONE_STATEMENT) return;
    this.begun = true;
    await this.send(hasRole ? `BEGIN ${mode}` : `BEGIN ${mode}; SET LOCAL ROLE ${role}`);
  }

  /** Statements behind one that failed report its error, so it does not matter which of them is heard first. */
  send(query: string | pg.QueryConfig): Promise<pg.QueryResult> {
    if (this.committed) return Promise.reject(new Error('A statement was sent after its transaction’s commit.'));
    return this.write(query).catch((error: unknown) => {
      if (sqlState(error) !== ALREADY_FAILED) this.failure = error;
      throw this.failure ?? error;
    });
  }

  /** It is sent once, however often it is asked for. */
  commit(): Promise<void> {
    return (this.committed ??= this.begun ? this.sendCommit() : Promise.resolve());
  }

  /** Returns whether the connection still works. */
  rollBack(): Promise<boolean> {
    return this.write(this.begun ? 'ROLLBACK' : 'SELECT').then(
      () => true,
      () => false,
    );
  }

  private async sendCommit(): Promise<void> {
    const { command } = await this.send('COMMIT');
    if (command !== 'COMMIT') throw this.failure ?? new Error('A statement failed, so nothing was committed.');
  }

  private write(query: string | pg.QueryConfig): Promise<pg.QueryResult> {
    if (!this.pipelines) {
      const answer = this.previous.then(() => this.client.query(query));
      this.previous = answer.catch(() => undefined);
      return answer;
    }
    // One write for all that this tick sends: each write costs both sides a system call.
    const { stream } = this.client.connection;
    if (!stream.writableCorked) {
      stream.cork();
      process.nextTick(() => stream.uncork());
    }
    return this.client.query(query);
  }
}
