import { Database } from '@keely/database';
import { Jobs } from '@keely/jobs';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { GatewaySettings } from '../gateway.settings.js';

const BATCH = 2000;
const MINUTE_MS = 60_000;
const MOST_IDLE_CLIENTS = 10_000;
/** For each person and app, so that an app's flood can only push out its own entries. */
const MOST_LOG_ENTRIES = 100_000;

const IDLE_CLIENT = `kind IN ('dynamic', 'document') AND suspended_at IS NULL
  AND NOT EXISTS (SELECT FROM consent.grants WHERE app_id = apps.id)`;

/** An assistant keeps its `client_id`, so its days of grace count from the end of its last connection. */
const MARK_CONNECTED = `UPDATE consent.apps SET last_connected_at = now()
  WHERE kind IN ('dynamic', 'document') AND last_connected_at < now() - interval '1 day'
    AND EXISTS (SELECT FROM consent.grants WHERE app_id = apps.id)`;

/** Rows that nothing can use any more, by table. */
const SPENT: [table: string, where: string][] = [
  ['consent.credentials', 'expires_at < now()'],
  // Kept this long after rotation, so that a stolen one is noticed when it is used.
  ['consent.credentials', `consumed_at < now() - interval '30 days'`],
  [
    'consent.token_families',
    `created_at < now() - interval '2 hours' AND NOT EXISTS (SELECT FROM consent.credentials WHERE family_id = token_families.id)`,
  ],
  ['gateway.oauth_records', 'expires_at < now()'],
  ['gateway.invitations', 'expires_at < now()'],
  [
    'consent.apps',
    `${IDLE_CLIENT} AND coalesce(last_connected_at + interval '90 days', created_at + interval '7 days') < now()`,
  ],
  [
    'consent.apps',
    `id IN (SELECT id FROM consent.apps WHERE ${IDLE_CLIENT}
      ORDER BY last_connected_at DESC NULLS LAST, created_at DESC OFFSET ${MOST_IDLE_CLIENTS})`,
  ],
];

@Injectable()
export class Purge implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly jobs: Jobs,
    private readonly settings: GatewaySettings,
  ) {}

  onModuleInit(): void {
    this.jobs.every('purge-spent', 10 * MINUTE_MS, async () => {
      await this.database.system((tx) => tx.run(MARK_CONNECTED));
      for (const [table, where] of SPENT) await this.deleteAll(table, where);
    });
    this.jobs.every('purge-access-log', 360 * MINUTE_MS, () => this.purgeAccessLog());
  }

  /** A person at a time, along the table's one index. */
  private async purgeAccessLog(): Promise<void> {
    const table = 'gateway.access_log';
    for (const { id } of await this.database.system((tx) => tx.rows<{ id: string }>('SELECT id FROM consent.people'))) {
      await this.deleteAll(table, `person_id = $1 AND at < now() - $2 * interval '1 day'`, [
        id,
        this.settings.KEELY_ACCESS_LOG_DAYS,
      ]);
      const floods = await this.database.system((tx) =>
        tx.rows<{ app_id: string; until: string }>(
          `SELECT app_id, at::text AS until FROM (
             SELECT app_id, at, row_number() OVER (PARTITION BY app_id ORDER BY at DESC) AS place FROM ${table} WHERE person_id = $1
           ) entries WHERE place = ${MOST_LOG_ENTRIES + 1}`,
          [id],
        ),
      );
      for (const { app_id, until } of floods) {
        await this.deleteAll(table, 'person_id = $1 AND app_id = $2 AND at <= $3', [id, app_id, until]);
      }
    }
  }

  /** In short transactions: embedded, a long one would hold up every request. */
  private async deleteAll(table: string, where: string, values: unknown[] = []): Promise<void> {
    const statement = `DELETE FROM ${table} WHERE ctid = ANY (ARRAY(SELECT ctid FROM ${table} WHERE ${where} LIMIT ${BATCH}))`;
    while ((await this.database.system((tx) => tx.run(statement, values))) === BATCH);
  }
}
