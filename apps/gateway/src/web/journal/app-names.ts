import { Database } from '@keely/database';
import { Injectable } from '@nestjs/common';
import type { Visitor } from '../../pages/sessions.js';
import type { Row } from './journal-days.js';

/** What an app added outlives its connection, so the list of connections cannot name every author. */
@Injectable()
export class AppNames {
  constructor(private readonly database: Database) {}

  /** Names the app that added any of these rows. */
  async authorsOf(visitor: Visitor, rows: Row[]): Promise<(row: Row) => string> {
    const ids = [...new Set(rows.flatMap(({ client_id }) => client_id ?? []))];
    const sql = `SELECT id, consent.app_card(id) ->> 'name' AS name FROM unnest($1::uuid[]) id`;
    const apps =
      ids.length > 0
        ? await this.database.as(visitor, (tx) => tx.rows<{ id: string; name: string | null }>(sql, [ids]))
        : [];
    return ({ client_id }) => apps.find(({ id }) => id === client_id)?.name ?? 'a deleted app or key';
  }
}
