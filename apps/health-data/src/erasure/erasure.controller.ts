import type { Envelope } from '@keely/contracts';
import { Database } from '@keely/database';
import { OnEvents } from '@keely/messaging';
import { Controller } from '@nestjs/common';

/** How many rows of each table go in one transaction, so that a long history never holds the database for long. */
const ROWS_AT_ONCE = {
  profiles: 1000,
  nights: 1000,
  normals: 1000,
  days: 1000,
  workouts: 1000,
  feed: 1000,
  feed_heads: 1000,
  histories: 1000,
  digests: 500,
  records: 300,
  upload_chunks: 8,
  imports: 1000,
};

/** No row can come back: every writer first checks that the person still exists. */
@Controller()
export class ErasureController {
  constructor(private readonly database: Database) {}

  @OnEvents('person.deleted')
  async erase(events: Envelope<'person.deleted'>[]): Promise<void> {
    for (const { data } of events) {
      for (const [table, rows] of Object.entries(ROWS_AT_ONCE)) {
        const some = `DELETE FROM health.${table} WHERE ctid = ANY (ARRAY(SELECT ctid FROM health.${table} WHERE person_id = $1 LIMIT ${rows}))`;
        while ((await this.database.erase('person', data.personId, (tx) => tx.run(some, [data.personId]))) === rows);
      }
    }
  }
}
