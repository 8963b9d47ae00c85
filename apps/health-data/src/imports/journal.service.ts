import { setTimeout } from 'node:timers/promises';
import { hashToken, isOutage, newToken, type Caller, type ChangedKind } from '@keely/contracts';
import { Database } from '@keely/database';
import type { JournalRecord } from '@keely/history';
import { backoffMs, type Job } from '@keely/jobs';
import { Peers } from '@keely/runtime';
import { Injectable } from '@nestjs/common';
import type { Counts } from './import.dto.js';
import type { ImportKey } from './import.entity.js';
import { updateImport } from './imports.queries.js';

/** An import's entries and tags belong to the journal service. */
@Injectable()
export class JournalService {
  constructor(
    private readonly database: Database,
    private readonly peers: Peers,
  ) {}

  /** Waits out an outage here, since running the job again would parse the upload again. */
  async handOver(
    job: Job<ImportKey>,
    records: JournalRecord[],
    progress: number,
  ): Promise<Counts & { kinds?: ChangedKind[] }> {
    const { data: key, trace, signal } = job;
    for (let failures = 1; ; failures++) {
      const token = newToken('kh');
      await this.database.forPerson(key.personId, async (tx) => {
        await job.fence(tx);
        await updateImport(tx, key, { progress });
        await tx.run('SELECT consent.mint_handover_token($1)', [hashToken(token)]);
      });
      try {
        return await this.peers.call('journal', `/internal/imports/${key.id}`, {
          method: 'PUT',
          token,
          trace,
          body: { records },
          signal,
        });
      } catch (error) {
        if (!isOutage(error)) throw error;
        await setTimeout(backoffMs(failures, 10_000), null, { signal });
      }
    }
  }

  /** Only makes an undo show at once: if the journal is down, the event reaches it later. */
  async undo({ token, trace }: Caller, importId: string): Promise<void> {
    await this.peers
      .call('journal', `/internal/imports/${importId}`, { method: 'DELETE', token, trace })
      .catch((error: unknown) => {
        if (!isOutage(error)) throw error;
      });
  }
}
