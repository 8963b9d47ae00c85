import { TOPIC_KEYS, traceFrom, type Topic } from '@keely/contracts';
import type pg from 'pg';
import { hasColumns, readTables, type Table } from '../operations/tables.js';

/** Rows that still refer to someone or something that was deleted. `fields` names each of the event's columns. */
function leftBehind(tables: Table[], owners: string, column: string, fields: Record<string, string>): string {
  const columns = Object.values(fields);
  const selected = Object.entries(fields).map(([field, name]) => `${name} AS "${field}"`);
  return tables
    .filter((table) => hasColumns(table, ...columns))
    .map(
      ({ name }) => `SELECT ${selected.join()} FROM ${name} t
        WHERE num_nulls(${columns.join()}) = 0 AND NOT EXISTS (SELECT FROM ${owners} o WHERE o.id = t.${column})`,
    )
    .join(' UNION ');
}

/** For each topic, the events whose work the tables show to be undone. */
function unhandled(tables: Table[]): [Topic, string][] {
  return [
    [
      'grant.revoked',
      leftBehind(tables, 'consent.grants', 'grant_id', { grantId: 'grant_id', appId: 'app_id', personId: 'person_id' }),
    ],
    ['app.deleted', leftBehind(tables, 'consent.apps', 'app_id', { appId: 'app_id' })],
    ['person.deleted', leftBehind(tables, 'consent.people', 'person_id', { personId: 'person_id' })],
    [
      'agent.deleted',
      `SELECT DISTINCT agent_id AS "agentId", app_id AS "appId" FROM triggers.triggers t
       WHERE NOT EXISTS (SELECT FROM runner.agents WHERE id = t.agent_id)`,
    ],
    [
      'import.undone',
      `SELECT DISTINCT import_id AS "importId", person_id AS "personId" FROM journal.supplies s
       WHERE NOT EXISTS (SELECT FROM health.imports WHERE id = s.import_id AND NOT undone AND status <> 'failed')`,
    ],
    [
      'trigger.fired',
      `SELECT ARRAY[run_id] AS "runIds", t.id AS "triggerId", agent_id AS "agentId", t.app_id AS "appId"
       FROM triggers.firings f JOIN triggers.triggers t ON t.id = f.trigger_id
       WHERE NOT EXISTS (SELECT FROM runner.runs WHERE id = f.run_id) ORDER BY run_id`,
    ],
  ];
}

/**
 * Takes up the work that was under way at the backup. An event that had left its outbox but was not yet handled is
 * made again from the tables. Handlers are idempotent, so one too many does no harm.
 */
export async function resumeWork(client: pg.ClientBase): Promise<void> {
  const tables = await readTables(client);
  await client.query('UPDATE gateway.feed_epoch SET epoch = gen_random_uuid()');
  for (const { name } of tables.filter((table) => hasColumns(table, 'leased_until'))) {
    await client.query(`UPDATE ${name} SET leased_until = NULL WHERE leased_until IS NOT NULL`);
  }
  // These are made again with the earlier ones, so that an agent's runs keep their order.
  await client.query(`DELETE FROM triggers.outbox WHERE topic = 'trigger.fired'`);
  for (const [topic, query] of unhandled(tables)) {
    await client.query(
      `INSERT INTO gateway.outbox (topic, key, data, trace)
       SELECT $1, "${TOPIC_KEYS[topic]}", to_jsonb(event), $2 FROM (${query}) event`,
      [topic, traceFrom()],
    );
  }
}
