import { randomUUID } from 'node:crypto';
import { found, notFound, type Caller } from '@keely/contracts';
import { Database } from '@keely/database';
import { Outbox } from '@keely/messaging';
import { decodeCursor, toPage, type PageQuery } from '@keely/runtime';
import { Injectable } from '@nestjs/common';
import { Allowances } from '../models/allowances.service.js';
import { forAppOf } from '../runs/for-app-of.js';
import { RunQueue } from '../runs/run-queue.js';
import type { Agent, AgentChanges, AgentPage, NewAgent } from './agent.dto.js';
import { AgentRow } from './agent.entity.js';
import { define } from './definition.js';

const DEFAULT_CONCURRENCY = 10;

function show({ id, name, definition, concurrency, createdAt, updatedAt }: AgentRow): Agent {
  const times = { createdAt: createdAt.toISOString(), updatedAt: updatedAt.toISOString() };
  return { id, name, ...definition, concurrency, ...times };
}

@Injectable()
export class Agents {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly allowances: Allowances,
    private readonly queue: RunQueue,
  ) {}

  async create(caller: Caller, given: NewAgent): Promise<Agent> {
    const definition = define(given);
    if (given.model) await this.allowances.require(caller, given.model);
    return this.database.writeAs(caller, async (tx, { appId }) => {
      const { name, concurrency = DEFAULT_CONCURRENCY } = given;
      const now = new Date();
      const row = { id: randomUUID(), appId: appId!, name, concurrency, definition, createdAt: now, updatedAt: now };
      await tx.orm.save(AgentRow, row);
      return show(row);
    });
  }

  list(caller: Caller, { limit, cursor }: PageQuery): Promise<AgentPage> {
    const [ms, id] = decodeCursor(cursor, 'whole', 'uuid');
    return this.database.as(caller, async (tx) => {
      const rows = await tx.orm
        .createQueryBuilder(AgentRow, 'agent')
        .where(ms ? '(extract(epoch FROM agent.createdAt) * 1000, agent.id) < (:ms, :id)' : 'true', { ms, id })
        .orderBy({ 'agent.createdAt': 'DESC', 'agent.id': 'DESC' })
        .limit(limit + 1)
        .getMany();
      const { data, next } = toPage(rows, limit, (row) => [row.createdAt.getTime(), row.id]);
      return { data: data.map(show), nextCursor: next };
    });
  }

  read(caller: Caller, id: string): Promise<Agent> {
    return this.database.as(caller, async (tx) => show(found(await tx.orm.findOneBy(AgentRow, { id }), 'agent')));
  }

  async change(caller: Caller, id: string, changes: AgentChanges): Promise<Agent> {
    if (changes.model) await this.allowances.require(caller, changes.model);
    return forAppOf(this.database, caller, async (tx) => {
      // This lock also waits for runs that are just being queued under the old concurrency.
      const row = found(
        await tx.orm.findOne(AgentRow, { where: { id }, lock: { mode: 'pessimistic_write' } }),
        'agent',
      );
      const { name = row.name, concurrency = row.concurrency } = changes;
      const definition = define(changes, row.definition);
      if (changes.concurrency) await this.queue.setConcurrency(tx, id, concurrency);
      return show(await tx.orm.save(AgentRow, { ...row, name, concurrency, definition, updatedAt: new Date() }));
    });
  }

  remove(caller: Caller, id: string): Promise<void> {
    return this.database.writeAs(caller, async (tx, { appId }) => {
      if (!(await tx.orm.delete(AgentRow, { id })).affected) throw notFound('agent');
      await this.outbox.add(tx, 'agent.deleted', { agentId: id, appId: appId! });
    });
  }
}
