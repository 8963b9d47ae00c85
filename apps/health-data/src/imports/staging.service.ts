import { on } from 'node:events';
import { mkdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MessageChannel, type MessagePort } from 'node:worker_threads';
import { Database } from '@keely/database';
import type { Job } from '@keely/jobs';
import { Injectable } from '@nestjs/common';
import { FIRST_DATE, stageRecords, withdrawSome } from '../records/records.queries.js';
import { Threads } from '../threads/threads.service.js';
import type { ImportKey } from './import.entity.js';
import { updateImport } from './imports.queries.js';
import type { Batch, Parsed } from './parsing.task.js';
import { UploadsService } from './uploads.service.js';

/** The share of the progress bar that parsing takes. */
export const PARSING_SHARE = 0.75;

/** Named after the import, so that its next attempt finds what a crash left behind. */
const scratchOf = ({ id }: ImportKey): string => join(tmpdir(), `keely-upload-${id}`);

export const removeScratch = (key: ImportKey): Promise<void> => rm(scratchOf(key), { recursive: true, force: true });

/** Turns an upload into stored records, which do not count until the import is published. */
@Injectable()
export class StagingService {
  constructor(
    private readonly database: Database,
    private readonly threads: Threads,
    private readonly uploads: UploadsService,
  ) {}

  async stage(job: Job<ImportKey>, name: string, timeZone: string): Promise<Parsed> {
    const path = join(scratchOf(job.data), 'upload');
    await mkdir(scratchOf(job.data), { mode: 0o700 });
    try {
      await this.uploads.copyTo(path, job.data, job.signal);
      const { port1, port2 } = new MessageChannel();
      const [stored, parsed] = await Promise.allSettled([
        this.storeBatches(job, port1).finally(() => port1.close()),
        this.threads.run('parseUpload', { path, name, timeZone, port: port2 }, [port2]).finally(() => port2.close()),
      ]);
      // When storing fails, the parser's own error only says that nobody was listening.
      if (stored.status === 'rejected') throw stored.reason;
      if (parsed.status === 'rejected') throw parsed.reason;
      return parsed.value;
    } finally {
      await removeScratch(job.data);
    }
  }

  /** Takes back all that an import staged. */
  async withdraw(job: Job<ImportKey>): Promise<void> {
    const { id, personId } = job.data;
    for (let from: string | null = FIRST_DATE; from !== null;) {
      const date: string = from;
      from = await this.database.forPerson(personId, async (tx) => {
        await job.fence(tx);
        return withdrawSome(tx, personId, id, date);
      });
    }
  }

  private async storeBatches(job: Job<ImportKey>, port: MessagePort): Promise<void> {
    const { id, personId } = job.data;
    const batches = on(port, 'message', { signal: job.signal, close: ['close'] }) as AsyncIterable<[Batch]>;
    for await (const [{ records, progress }] of batches) {
      await this.database.forPerson(personId, async (tx) => {
        await job.fence(tx);
        await updateImport(tx, job.data, { progress: Math.floor(100 * progress * PARSING_SHARE) / 100 });
        await stageRecords(tx, personId, id, records);
      });
      port.postMessage('stored');
    }
  }
}
