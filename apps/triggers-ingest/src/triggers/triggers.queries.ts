import { found } from '@keely/contracts';
import type { Tx } from '@keely/database';
import { decodeCursor, type PageQuery } from '@keely/runtime';
import { TriggerEntity } from './trigger.entity.js';

export async function findTrigger(tx: Tx, id: string): Promise<TriggerEntity> {
  return found(await tx.orm.findOneBy(TriggerEntity, { id }), 'trigger');
}

export function lockTrigger(tx: Tx, id: string): Promise<TriggerEntity | null> {
  return tx.orm.findOne(TriggerEntity, { where: { id }, lock: { mode: 'for_no_key_update' } });
}

/** Newest first, with one row more than `limit`. */
export function listTriggers(tx: Tx, agentId: string, { limit, cursor }: PageQuery): Promise<TriggerEntity[]> {
  const [ms, id] = decodeCursor(cursor, 'whole', 'uuid');
  const query = tx.orm.createQueryBuilder(TriggerEntity, 't').where({ agentId });
  if (id) query.andWhere('(extract(epoch FROM t.created_at) * 1000, t.id) < (:ms, :id)', { ms, id });
  return query
    .orderBy({ 't.created_at': 'DESC', 't.id': 'DESC' })
    .limit(limit + 1)
    .getMany();
}

export async function wasAgentDeleted(tx: Tx, agentId: string): Promise<boolean> {
  return (await tx.run('SELECT FROM triggers.deleted_agents WHERE agent_id = $1', [agentId])) > 0;
}
