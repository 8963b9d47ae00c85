import { randomUUID } from 'node:crypto';
import { ApiError, notFound, type Caller } from '@keely/contracts';
import { Database, type Tx } from '@keely/database';
import { dateRange, decodeCursor, toPage, type DatedPageQuery } from '@keely/runtime';
import { Injectable } from '@nestjs/common';
import { DateTime } from 'luxon';
import type { Repository } from 'typeorm';
import { ChangesService } from '../feed/changes.service.js';
import { claimKey } from './idempotency.js';
import type { Content, RowKind } from './kind.js';
import type { ShownRow } from './row.dto.js';
import type { JournalRow } from './row.entity.js';

const tableOf = (tx: Tx, { entity }: RowKind<JournalRow, ShownRow>): Repository<JournalRow> =>
  tx.orm.getRepository(entity);

/** Lists, adds and deletes entries and tags. Row security decides whose, and which of them an app may delete. */
@Injectable()
export class RowsService {
  constructor(
    private readonly database: Database,
    private readonly changes: ChangesService,
  ) {}

  list<Row extends JournalRow, Shown extends ShownRow>(
    caller: Caller,
    kind: RowKind<Row, Shown>,
    query: DatedPageQuery,
  ): Promise<{ data: Shown[]; next_cursor: string | null }> {
    const [from, to] = dateRange(query);
    const [date, place] = decodeCursor(query.cursor, 'date', 'whole');
    return this.database.as(caller, async (tx, who) => {
      const rows = await tx.orm
        .createQueryBuilder(kind.entity, 'r')
        // Several policies open this table, so only a plain condition lets the index give the order.
        .where('r.personId = :personId AND r.date BETWEEN :from AND :to', { personId: who.personId, from, to })
        .andWhere(date ? '(r.date, r.place) < (:date, CAST(:place AS bigint))' : 'true', { date, place })
        .orderBy({ 'r.date': 'DESC', 'r.place': 'DESC' })
        .limit(query.limit + 1)
        .getMany();
      const { data, next } = toPage(rows, query.limit, (row) => [row.date, row.place]);
      return { data: data.map((row) => kind.show(row, who)), next_cursor: next };
    });
  }

  add<Row extends JournalRow, Shown extends ShownRow>(
    caller: Caller,
    kind: RowKind<Row, Shown>,
    givenDate: string | undefined,
    content: Content<Row>,
    idempotencyKey: string | undefined,
  ): Promise<Shown> {
    return this.database.writeAs(caller, async (tx, who) => {
      const table = tableOf(tx, kind);
      const day = { personId: who.personId!, date: givenDate ?? DateTime.now().setZone(who.timeZone!).toISODate()! };
      const identity = kind.identity?.(content);
      const peers = identity ? await table.findBy({ ...day, ...identity }) : [];
      const replaced = peers.find(({ appId }) => appId === who.appId);
      const place = replaced?.place ?? ((await table.maximum('place', day)) ?? 0) + 1;
      const row = {
        id: replaced?.id ?? randomUUID(),
        ...day,
        place,
        appId: who.appId,
        imported: false,
        ...content,
      } as Row;

      if (idempotencyKey !== undefined) {
        const id = await claimKey(tx, who, idempotencyKey, [kind.noun, givenDate, content], row.id);
        // A row that was deleted meanwhile stays deleted, and the answer is still the first one.
        if (id) return kind.show(((await table.findOneBy({ id })) as Row | null) ?? { ...row, id }, who);
      }
      await (replaced ? table.update(row.id, row) : table.insert(row));
      const change = { kind: kind.feedKind, id: row.id, date: row.date, op: replaced ? 'updated' : 'added' } as const;
      await this.changes.announce(tx, day.personId, [change], { byRun: who.kind === 'run' });
      return kind.show(row, who);
    });
  }

  remove(caller: Caller, kind: RowKind<JournalRow, ShownRow>, id: string): Promise<void> {
    return this.database.writeAs(caller, async (tx, who) => {
      const table = tableOf(tx, kind);
      const row = await table.findOneBy({ id });
      if (!row) throw notFound(kind.noun);
      if (!(await table.delete(id)).affected) {
        throw new ApiError(403, 'not_added_by_app', `Your app did not add this ${kind.noun}, so it cannot delete it.`);
      }
      const change = { kind: kind.feedKind, id, date: row.date, op: 'deleted' } as const;
      await this.changes.announce(tx, row.personId, [change], { byRun: who.kind === 'run' });
    });
  }
}
