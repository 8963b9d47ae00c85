import { ApiError, authorize, type ErrorBody, type Identity } from '@keely/contracts';
import { prepared, type Tx } from '@keely/database';
import type { Scope } from '@keely/scopes';

/** A person's live grant to an app. */
export interface Connection {
  grantId: string;
  personId: string;
  subject: string;
  scopes: Scope[];
  timeZone: string;
  journalOpen: boolean;
  /** The operator has suspended the app. */
  suspended: boolean;
}

/** By subject. Whoever is not connected is left out. */
export async function connectionsOf(tx: Tx, appId: string, subjects: string[]): Promise<Map<string, Connection>> {
  if (subjects.length === 0) return new Map();
  const rows = await tx.rows<Connection>(
    prepared(`SELECT c.grant_id AS "grantId", c.person_id AS "personId", c.subject, c.scopes, c.time_zone AS "timeZone",
        c.journal_open AS "journalOpen", c.suspended
      FROM unnest($2::uuid[]) wanted, consent.connections($1, NULL, wanted) c`),
    [appId, [...new Set(subjects)]],
  );
  return new Map(rows.map((row) => [row.subject, row]));
}

export async function isSuspended(tx: Tx, appId: string): Promise<boolean> {
  return (await tx.run(prepared('SELECT WHERE consent.app_suspended($1)'), [appId])) > 0;
}

/** The API's own refusal, if the grant no longer opens all of `read`. */
export function refusalOf({ scopes, journalOpen }: Connection, read: Scope[]): ErrorBody | undefined {
  try {
    authorize({ scopes, journalOpen, role: 'connection' } as Identity, { roles: ['connection'], all: read });
    return undefined;
  } catch (error) {
    return (error as ApiError).body;
  }
}
