import { invalidRequest, invalidToken, rateLimited, type Caller } from '@keely/contracts';
import { Database, Gone, type Tx } from '@keely/database';
import { ImportError, MAX_JSON_BYTES } from '@keely/formats';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { findHistory, markStale, saveHistory } from '../history/histories.queries.js';
import type { Band, HistoryRow } from '../history/history.entity.js';
import { HistoryService } from '../history/history.service.js';
import { inPages } from '../history/pages.js';
import { checkLength, chunksOf, type BodyLimit } from '../http/unread-bodies.js';
import { countChanges } from '../imports/report.js';
import { bandOf } from '../profile/profile.js';
import { refuseCrowdedDays } from '../records/record-days.js';
import { liveRecordsIn, recordDays, replaceLiveRecords, type LiveRecord } from '../records/records.queries.js';
import { Threads } from '../threads/threads.service.js';
import type { Post } from './post.task.js';
import type { SyncBand, SyncResult } from './sync.dto.js';

const LIMIT: BodyLimit = {
  bytes: MAX_JSON_BYTES,
  message: `The body is over the limit of ${MAX_JSON_BYTES / 2 ** 20} MiB. Send it in parts.`,
};
const MOST_HELD_BYTES = 2 * MAX_JSON_BYTES;
const RECORDS_A_STATEMENT = 250;

function syncedBand(last: Band | null, sent: SyncBand | null): Band {
  const name = sent?.name ?? last?.name ?? null;
  const firmware = sent?.firmware ?? (name === last?.name ? last.firmware : null);
  return { name, firmware, last_sync: new Date().toISOString() };
}

/** A sync key opens no table, not even to write: merging has to read, so it is done as the person's background work. */
@Injectable()
export class SyncService {
  /** By person: the bodies that this process has in memory. */
  private readonly heldBytes = new Map<string, number>();

  constructor(
    private readonly database: Database,
    private readonly threads: Threads,
    private readonly history: HistoryService,
  ) {}

  async receive(caller: Caller, request: FastifyRequest): Promise<SyncResult> {
    const personId = await this.database.actsFor(caller, 'sending_person');
    checkLength(request, LIMIT);
    const chunks: Buffer[] = [];
    try {
      for await (const chunk of chunksOf(request.raw, 0, LIMIT)) {
        chunks.push(chunk);
        if (this.hold(personId, chunk.length) > MOST_HELD_BYTES) {
          throw rateLimited('Too many large posts are under way at once. Send them one after another.', 5);
        }
      }
      // Asked again, since the key may have been revoked while a slow body arrived.
      const { timeZone } = await this.database.identify(caller);
      return await this.apply(personId, timeZone!, Buffer.concat(chunks), caller.trace);
    } catch (error) {
      if (error instanceof ImportError) throw invalidRequest(error.message.replace(/\.?$/, '.'));
      throw error instanceof Gone ? invalidToken() : error;
    } finally {
      for (const chunk of chunks) this.hold(personId, -chunk.length);
    }
  }

  private hold(personId: string, bytes: number): number {
    const held = (this.heldBytes.get(personId) ?? 0) + bytes;
    if (held > 0) this.heldBytes.set(personId, held);
    else this.heldBytes.delete(personId);
    return held;
  }

  private async apply(personId: string, timeZone: string, bytes: Buffer, trace: string): Promise<SyncResult> {
    const lastBand = bandOf(await this.database.forPerson(personId, (tx) => findHistory(tx, personId)))?.name ?? null;
    const post = await this.threads.run('readPost', { bytes, timeZone, lastBand, now: Date.now() });
    const differences = await this.history.refresh(personId, trace, async () => {
      while (!(await this.store(personId, post)));
    });
    const counts = Object.values(differences ?? {}).map(countChanges);
    const sum = (field: 'added' | 'updated'): number => counts.reduce((all, kind) => all + kind[field], 0);
    return { added: sum('added'), updated: sum('updated'), skipped: post.skipped };
  }

  /** False if another replica changed the history meanwhile. */
  private async store(personId: string, post: Post): Promise<boolean> {
    const { version, held } = await this.database.forPerson(personId, async (tx) => ({
      version: (await findHistory(tx, personId)).version,
      held: await liveRecordsIn(tx, personId, post.records),
    }));
    const changed = held.length > 0 ? await this.threads.run('mergeSlots', { held, sent: post.records }) : post.records;
    return this.database.forPerson(personId, async (tx) => {
      const history = await findHistory(tx, personId);
      if (history.version !== version) return false;
      if (changed.length > 0) await this.replace(tx, history, changed);
      await saveHistory(tx, { ...history, band: syncedBand(bandOf(history), post.band) });
      return true;
    });
  }

  private async replace(tx: Tx, history: HistoryRow, records: LiveRecord[]): Promise<void> {
    for (const page of inPages(records, RECORDS_A_STATEMENT)) await replaceLiveRecords(tx, history.personId, page);
    const dates = records.map(({ date }) => date).sort();
    refuseCrowdedDays(await recordDays(tx, { personId: history.personId }, dates[0], dates.at(-1)));
    // What is known of the person bears on every date.
    markStale(history, records.some(({ kind }) => kind === 'profile') ? undefined : dates[0]);
  }
}
