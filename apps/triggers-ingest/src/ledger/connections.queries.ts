import { prepared, type Tx } from '@keely/database';
import type { Scope } from '@keely/scopes';

export interface Connection {
  grantId: string;
  appId: string;
  personId: string;
  /** The id by which the app knows them. */
  person: string;
  scopes: Scope[];
  timeZone: string;
  journalOpen: boolean;
}

const COLUMNS = `c.grant_id AS "grantId", c.app_id AS "appId", c.person_id AS "personId", c.subject AS person, c.scopes,
  c.time_zone AS "timeZone", c.journal_open AS "journalOpen"`;
const ERASURE_LOCK = `hashtextextended('triggers:erasure', 0)`;
const HOLD_OFF_ERASURE = prepared(`SELECT pg_advisory_xact_lock_shared(${ERASURE_LOCK})`);
const NAMED = prepared(`
  SELECT ${COLUMNS} FROM (SELECT DISTINCT * FROM json_to_recordset($1) AS n("appId" uuid, person uuid)) n,
    consent.connections(n."appId", NULL, n.person) c`);

/** Take it first in a transaction that reads who is connected and then writes rows for them. */
export async function holdOffErasure(tx: Tx): Promise<void> {
  await tx.run(HOLD_OFF_ERASURE);
}

/** Returns once every writer that may have seen a dead grant alive has committed. */
export async function awaitWriters(tx: Tx): Promise<void> {
  await tx.run(`SELECT pg_advisory_xact_lock(${ERASURE_LOCK})`);
}

/** All of an app's connections, or that of one person. A suspended app has none. */
export function connectionsOfApp(tx: Tx, appId: string, person: string | null): Promise<Connection[]> {
  return tx.rows(`SELECT ${COLUMNS} FROM consent.connections($1, NULL, $2) c WHERE NOT c.suspended`, [appId, person]);
}

export function connectionsOfPerson(tx: Tx, personId: string): Promise<Connection[]> {
  return tx.rows(`SELECT ${COLUMNS} FROM consent.connections(NULL, $1, NULL) c WHERE NOT c.suspended`, [personId]);
}

/** In the order of `named`. */
export async function connectionsNamed(
  tx: Tx,
  named: Pick<Connection, 'appId' | 'person'>[],
): Promise<(Connection | undefined)[]> {
  const rows = await tx.rows<Connection>(NAMED, [JSON.stringify(named)]);
  const connections = new Map(rows.map((row) => [row.appId + row.person, row]));
  return named.map(({ appId, person }) => connections.get(appId + person));
}
