import type { ChangedKind, Envelope } from '@keely/contracts';
import { Database, Gone } from '@keely/database';
import type { JournalRecord } from '@keely/history';
import { OnEvents } from '@keely/messaging';
import { Caller, IdParam, Only } from '@keely/runtime';
import { Body, Controller, Delete, Get, HttpCode, Put } from '@nestjs/common';
import { ChangesService } from '../feed/changes.service.js';
import { handOver } from './hand-over.js';
import { undo } from './undo.js';

export const HAND_OVER_ROUTE = '/internal/imports/:id';
export const HAND_OVER_LIMIT_BYTES = 64 * 1024 * 1024;

interface HandedOver {
  added: number;
  updated: number;
  unchanged: number;
  /** health-data announces these with its own, so that an import is one event. */
  kinds?: ChangedKind[];
}

/** The journal's side of the imports and exports that health-data runs. */
@Controller()
export class ImportsController {
  constructor(
    private readonly database: Database,
    private readonly changes: ChangesService,
  ) {}

  /** A repeat changes nothing and gets the first answer. */
  @Put(HAND_OVER_ROUTE)
  @Only('import')
  take(
    @Caller() caller: Caller,
    @IdParam('import') id: string,
    @Body() { records }: { records: JournalRecord[] },
  ): Promise<HandedOver> {
    return this.database.writeAs(caller, async (tx, { personId }) => {
      const earlier = await tx.row<{ counts: HandedOver }>(
        'SELECT counts FROM journal.imports WHERE person_id = $1 AND id = $2',
        [personId, id],
      );
      if (earlier) return earlier.counts;

      const { changes, supplied } = await handOver(tx, personId!, id, records);
      const kinds = await this.changes.record(tx, personId!, changes);
      const added = changes.filter(({ op }) => op === 'added').length;
      const counts = { added, updated: changes.length - added, unchanged: supplied - changes.length, kinds };
      await tx.run('INSERT INTO journal.imports (person_id, id, counts) VALUES ($1, $2, $3)', [personId, id, counts]);
      return counts;
    });
  }

  /** Makes an undo show at once. The event below makes sure of it. */
  @Delete(HAND_OVER_ROUTE)
  @HttpCode(204)
  @Only('person')
  undoNow(@Caller() caller: Caller, @IdParam('import') id: string): Promise<void> {
    return this.database.writeAs(caller, async (tx, { personId }) =>
      this.changes.announce(tx, personId!, await undo(tx, personId!, id)),
    );
  }

  @OnEvents('import.undone')
  async undone(events: Envelope<'import.undone'>[]): Promise<void> {
    for (const { data, trace } of events) {
      const { personId, importId } = data;
      await this.database
        .forPerson(
          personId,
          async (tx) => this.changes.announce(tx, personId, await undo(tx, personId, importId)),
          trace,
        )
        .catch((error: unknown) => {
          if (!(error instanceof Gone)) throw error;
        });
    }
  }

  @Get('internal/export')
  @Only('person')
  async export(@Caller() caller: Caller): Promise<JournalRecord[]> {
    const rows = await this.database.as(caller, (tx, { personId }) =>
      tx.rows<{ record: JournalRecord }>(
        `SELECT json_strip_nulls(record) AS record FROM (
           SELECT date, place, json_build_object('kind', 'entry', 'date', date, 'text', text, 'clientId', app_id) AS record
           FROM journal.entries WHERE person_id = $1
           UNION ALL
           SELECT date, place, json_build_object('kind', 'tag', 'date', date, 'name', name, 'present', present, 'clientId', app_id)
           FROM journal.tags WHERE person_id = $1) AS journal
         ORDER BY date, record->>'kind', place`,
        [personId],
      ),
    );
    return rows.map(({ record }) => record);
  }
}
