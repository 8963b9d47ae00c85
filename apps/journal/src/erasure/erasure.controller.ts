import type { Envelope } from '@keely/contracts';
import { Database } from '@keely/database';
import { OnEvents } from '@keely/messaging';
import { Controller } from '@nestjs/common';

const TABLES = ['entries', 'tags', 'idempotency_keys', 'imports', 'supplies', 'feed', 'feed_heads'];

/** Nothing is done for a deleted app: what it added belongs to the people whose journals these are. */
@Controller()
export class ErasureController {
  constructor(private readonly database: Database) {}

  @OnEvents('person.deleted')
  async erase(events: Envelope<'person.deleted'>[]): Promise<void> {
    for (const { data } of events) {
      await this.database.erase('person', data.personId, async (tx) => {
        for (const table of TABLES) await tx.run(`DELETE FROM journal.${table} WHERE person_id = $1`, [data.personId]);
      });
    }
  }
}
