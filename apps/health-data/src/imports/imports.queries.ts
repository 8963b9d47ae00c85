import type { Tx } from '@keely/database';
import { decodeCursor, type PageQuery } from '@keely/runtime';
import { In, Not, type FindOptionsWhere } from 'typeorm';
import { ImportRow, type ImportKey } from './import.entity.js';

const SHOWN: FindOptionsWhere<ImportRow> = { undone: false, status: Not('receiving') };

export function findShown(tx: Tx, key: ImportKey): Promise<ImportRow | null> {
  return tx.orm.findOneBy(ImportRow, { ...key, ...SHOWN });
}

/** Newest first, and one more than the limit. */
export function listShown(tx: Tx, personId: string, { limit, cursor }: PageQuery): Promise<ImportRow[]> {
  const [at, id] = decodeCursor(cursor, 'whole', 'uuid');
  const query = tx.orm.createQueryBuilder(ImportRow, 'i').where({ personId, ...SHOWN });
  if (at) query.andWhere('(extract(epoch FROM i.created_at) * 1000, i.id) < (:at, :id)', { at, id });
  return query
    .orderBy({ 'i.created_at': 'DESC', 'i.id': 'DESC' })
    .limit(limit + 1)
    .getMany();
}

/** The person's imports that have not ended, and the bytes that they hold. */
export async function countWaiting(tx: Tx, personId: string): Promise<{ count: number; bytes: number }> {
  const waiting = await tx.orm.find(ImportRow, {
    select: { id: true, bytes: true },
    where: { personId, undone: false, status: In(['receiving', 'queued', 'running']) },
  });
  return { count: waiting.length, bytes: waiting.reduce((sum, { bytes }) => sum + bytes, 0) };
}

export class Undone extends Error {
  override readonly name = 'Undone';
}

/** Throws `Undone` if it was, which stops whatever work is still going on for it. */
export async function updateImport(tx: Tx, { id, personId }: ImportKey, changes: Partial<ImportRow>): Promise<void> {
  const { affected } = await tx.orm.update(ImportRow, { id, personId, undone: false }, changes);
  if (!affected) throw new Undone();
}
