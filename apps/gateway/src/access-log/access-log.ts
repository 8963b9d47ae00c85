import type { CredentialKind } from '@keely/contracts';
import { Database } from '@keely/database';
import { Loop } from '@keely/jobs';
import { LOG, type Logger } from '@keely/runtime';
import type { Scope } from '@keely/scopes';
import { Inject, Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import type { Holder } from '../dispatch/holders.js';
import { markKeysUsed, writeEntries, type PendingEntry } from './access-log.queries.js';

const FLUSH_EVERY_MS = 250;
const GROUP = 2000;
/** Reached only while the database takes no writes. */
const MOST_PENDING = 100_000;

const LOGGED: CredentialKind[] = ['access_token', 'scoped_key', 'run'];
const KEYS: CredentialKind[] = ['personal_key', 'scoped_key', 'sync_key'];

/** Collects what connections asked for, and writes it in groups, so that no request waits for a commit. */
@Injectable()
export class AccessLog implements OnModuleInit, OnApplicationShutdown {
  private readonly pending: PendingEntry[] = [];
  private readonly usedKeys = new Set<string>();
  private readonly loop: Loop;
  private writing: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly database: Database,
    @Inject(LOG) private readonly log: Logger,
  ) {
    this.loop = new Loop(() => this.flush().then(() => false), FLUSH_EVERY_MS, this.warn);
  }

  onModuleInit(): void {
    this.loop.start();
  }

  async onApplicationShutdown(): Promise<void> {
    await this.loop.stop();
    await this.flush().catch(this.warn);
  }

  record(holder: Holder, request: { method: string; path: string; scopes: Scope[]; status: number }): void {
    if (KEYS.includes(holder.kind)) this.usedKeys.add(holder.id);
    if (!LOGGED.includes(holder.kind) || this.pending.length >= MOST_PENDING) return;
    this.pending.push({
      method: request.method,
      // Printable ASCII, so that one odd path cannot fail its whole group.
      path: request.path.slice(0, 200).replace(/[^ -~]/g, '?'),
      scopes: request.scopes,
      status: request.status,
      ms: Date.now(),
      person_id: holder.personId!,
      app_id: holder.appId!,
      grant_id: holder.grantId!,
      agent: holder.agent,
    });
  }

  /** Resolves once all that this replica has recorded so far is stored. */
  flush(): Promise<void> {
    const flushed = this.writing.then(() => this.write());
    this.writing = flushed.catch(() => undefined);
    return flushed;
  }

  private async write(): Promise<void> {
    for (let left = this.pending.length; left > 0; left -= GROUP) {
      const group = this.pending.slice(0, Math.min(left, GROUP));
      await this.database.system((tx) => writeEntries(tx, group));
      this.pending.splice(0, group.length);
    }
    const keys = [...this.usedKeys];
    this.usedKeys.clear();
    if (keys.length > 0) await this.database.system((tx) => markKeysUsed(tx, keys));
  }

  private readonly warn = (err: unknown): void => this.log.warn({ err }, 'The access log could not be written yet');
}
