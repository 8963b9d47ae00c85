import { Database, type Tx } from '@keely/database';
import { Jobs } from '@keely/jobs';
import { Settings } from '@keely/runtime';
import { Injectable } from '@nestjs/common';

const REMOVE_JOB = 'remove-trigger';
const PAUSE_MS = 10 * 60_000;
const DAY_MS = 86_400_000;
/** Far longer than the window, so that a replica whose clock is behind still finds what it needs. */
const SIGNED_STRING_SECONDS = 3600;
const BATCH = 2000;

const batchOf = (table: string, where: string): string =>
  `ctid = ANY (ARRAY(SELECT ctid FROM triggers.${table} WHERE ${where} LIMIT ${BATCH}))`;
const deleteBatch = (table: string, where: string): string =>
  `DELETE FROM triggers.${table} WHERE ${batchOf(table, where)}`;

/** Removes what has outlived its use, in short transactions, so that deliveries are served in between. */
@Injectable()
export class Purge {
  constructor(
    private readonly database: Database,
    private readonly jobs: Jobs,
    private readonly settings: Settings,
  ) {
    jobs.every('purge', PAUSE_MS, ({ signal }) => this.purge(Date.now(), signal));
    jobs.handle<{ triggerId: string }>(REMOVE_JOB, 1, ({ data, signal }) => this.remove(data.triggerId, signal));
  }

  /** For triggers that are marked as deleted. */
  async removeSoon(tx: Tx, triggerIds: string[]): Promise<void> {
    await this.jobs.add(tx, REMOVE_JOB, ...triggerIds.map((triggerId) => ({ data: { triggerId }, tenant: triggerId })));
  }

  private async purge(now: number, signal: AbortSignal): Promise<void> {
    const expiry = new Date(now - this.settings.KEELY_RETENTION_DAYS * DAY_MS);
    const expired = batchOf('firings', 'payload IS NOT NULL AND received_at < $1');
    const steps: [statement: string, before: Date | number][] = [
      [`UPDATE triggers.firings SET payload = NULL WHERE ${expired}`, expiry],
      [deleteBatch('refusals', 'received_at < $1'), expiry],
      [deleteBatch('signed_strings', 'key < $1'), Math.floor(now / 1000) - SIGNED_STRING_SECONDS],
      [deleteBatch('secrets', 'expires_at < $1'), new Date(now)],
      [deleteBatch('deleted_agents', 'deleted_at < $1'), new Date(now - DAY_MS)],
    ];
    for (const [statement, before] of steps) await this.repeat(statement, before, signal);

    const ended = await this.database.system((tx) =>
      tx.rows<{ id: string }>('SELECT id FROM triggers.triggers WHERE deleted_at < $1', [expiry]),
    );
    for (const { id } of ended) await this.remove(id, signal);
  }

  private async remove(triggerId: string, signal: AbortSignal): Promise<void> {
    for (const table of ['firings', 'refusals'])
      await this.repeat(deleteBatch(table, 'trigger_id = $1'), triggerId, signal);
    await this.database.system(async (tx) => {
      // This waits for any group of deliveries that still saw the trigger alive, and no later one finds it.
      await tx.run('DELETE FROM triggers.triggers WHERE id = $1', [triggerId]);
      await tx.run('DELETE FROM triggers.firings WHERE trigger_id = $1', [triggerId]);
    });
  }

  private async repeat(statement: string, value: unknown, signal: AbortSignal): Promise<void> {
    do signal.throwIfAborted();
    while ((await this.database.system((tx) => tx.run(statement, [value]))) > 0);
  }
}
