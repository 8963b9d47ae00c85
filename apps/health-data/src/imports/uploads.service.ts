import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { invalidRequest, rateLimited, type Caller } from '@keely/contracts';
import { Database, type Tx } from '@keely/database';
import { Jobs } from '@keely/jobs';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { HealthSettings } from '../health.settings.js';
import { checkLength, chunksOf, type BodyLimit } from '../http/unread-bodies.js';
import { IMPORT_JOB, ImportRow, type ImportKey } from './import.entity.js';
import { countWaiting, Undone, updateImport } from './imports.queries.js';

const MIB = 2 ** 20;
const EXPIRY_JOB = 'expire upload';
const DELETED_AT_ONCE = 8;
const RETRY_AFTER_SECONDS = 10;

/** An upload is kept in the database, so that any replica can import it and an acknowledged one outlives a crash. */
@Injectable()
export class UploadsService {
  private readonly limit: BodyLimit;

  constructor(
    private readonly database: Database,
    private readonly jobs: Jobs,
    private readonly settings: HealthSettings,
  ) {
    const { IMPORT_LIMIT_MB } = settings;
    this.limit = {
      bytes: IMPORT_LIMIT_MB * MIB,
      message: `The file is over the limit of ${IMPORT_LIMIT_MB} MiB. Zip it, or import it in parts.`,
    };
    jobs.handle<ImportKey>(EXPIRY_JOB, 1, ({ data }) => this.expire(data));
  }

  /** Stores the request's body and queues its import. Returns the import's id. */
  async receive(caller: Caller, name: string, request: FastifyRequest): Promise<string> {
    const key = await this.database.writeAs(caller, (tx, { personId }) => this.begin(tx, personId!, name, request));
    try {
      let [place, bytes] = [0, 0];
      for await (const chunk of chunksOf(request.raw, MIB, this.limit)) {
        const values = [key.personId, key.id, place++, chunk];
        bytes += chunk.length;
        await this.database.writeAs(caller, async (tx) => {
          await updateImport(tx, key, { bytes, receivedAt: new Date() });
          await this.checkRoom(tx, key.personId);
          await tx.run(
            'INSERT INTO health.upload_chunks (person_id, import_id, place, bytes) VALUES ($1, $2, $3, $4)',
            values,
          );
        });
      }
      await this.database.writeAs(caller, async (tx) => {
        await updateImport(tx, key, { status: 'queued' });
        await this.jobs.add(tx, IMPORT_JOB, { data: key, tenant: key.personId });
      });
      return key.id;
    } catch (error) {
      // If this fails too, the upload's expiry does it later.
      await this.database.forPerson(key.personId, (tx) => this.abandon(tx, key)).catch(() => undefined);
      throw error instanceof Undone ? invalidRequest('The upload stalled for too long. Send it again.') : error;
    }
  }

  /** A zip is read from its end, so the parser needs a file. */
  async copyTo(path: string, key: ImportKey, signal: AbortSignal): Promise<void> {
    await writeFile(path, this.chunks(key), { mode: 0o600, signal });
  }

  async delete({ id, personId }: ImportKey): Promise<void> {
    const deleteSome = (tx: Tx): Promise<number> =>
      tx.run(
        `DELETE FROM health.upload_chunks WHERE import_id = $1 AND place IN (
           SELECT place FROM health.upload_chunks WHERE import_id = $1 LIMIT ${DELETED_AT_ONCE})`,
        [id],
      );
    while ((await this.database.forPerson(personId, deleteSome)) === DELETED_AT_ONCE);
  }

  private async *chunks({ id, personId }: ImportKey): AsyncGenerator<Buffer> {
    for (let place = 0; ; place++) {
      const chunk = await this.database.forPerson(personId, (tx) =>
        tx.row<{ bytes: Buffer }>('SELECT bytes FROM health.upload_chunks WHERE import_id = $1 AND place = $2', [
          id,
          place,
        ]),
      );
      if (!chunk) return;
      yield chunk.bytes;
    }
  }

  private async begin(tx: Tx, personId: string, name: string, request: FastifyRequest): Promise<ImportKey> {
    checkLength(request, this.limit);
    const key = { id: randomUUID(), personId };
    await tx.orm.insert(ImportRow, { ...key, name, status: 'receiving' });
    await this.checkRoom(tx, personId);
    const dueAt = new Date(Date.now() + this.settings.IMPORT_IDLE_SECONDS * 1000);
    await this.jobs.add(tx, EXPIRY_JOB, { data: key, tenant: personId, laneLimit: 2, dueAt });
    return key;
  }

  private async checkRoom(tx: Tx, personId: string): Promise<void> {
    const { count, bytes } = await countWaiting(tx, personId);
    const { IMPORT_WAITING_LIMIT, IMPORT_LIMIT_MB } = this.settings;
    if (count <= IMPORT_WAITING_LIMIT && bytes <= 2 * this.limit.bytes) return;
    throw rateLimited(
      `At most ${IMPORT_WAITING_LIMIT} imports, of ${2 * IMPORT_LIMIT_MB} MiB in all, may wait at once. Let some end first, or zip the files together.`,
      RETRY_AFTER_SECONDS,
    );
  }

  private expire(key: ImportKey): Promise<{ againInMs: number } | void> {
    return this.database.forPerson(key.personId, async (tx) => {
      const row = await tx.orm.findOneBy(ImportRow, { ...key, status: 'receiving' });
      if (!row) return;
      const againInMs = row.receivedAt.getTime() + this.settings.IMPORT_IDLE_SECONDS * 1000 - Date.now();
      return againInMs > 0 ? { againInMs } : this.abandon(tx, key);
    });
  }

  private async abandon(tx: Tx, key: ImportKey): Promise<void> {
    const { affected } = await tx.orm.update(
      ImportRow,
      { ...key, status: 'receiving', undone: false },
      { undone: true },
    );
    if (affected) await this.jobs.add(tx, IMPORT_JOB, { data: key, tenant: key.personId });
  }
}
