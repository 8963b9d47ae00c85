import { randomBytes } from 'node:crypto';
import { GatewaySettings, hashPassword, normalEmail } from '@keely/gateway';
import { readSettings } from '@keely/runtime';
import { roleOf } from '@keely/scopes';
import type pg from 'pg';
import { inTransaction, type Installation } from './installation.js';

function asGateway<T>(installation: Installation, work: (client: pg.ClientBase) => Promise<T>): Promise<T> {
  return inTransaction(installation, async (client) => {
    await client.query(`SET LOCAL ROLE ${roleOf('gateway', 'owner')}`);
    return work(client);
  });
}

/** Returns the new password. It is random, so that none is ever typed into a shell's history. */
export async function resetPassword(installation: Installation, { email }: { email: string }): Promise<string> {
  const password = randomBytes(15).toString('base64url');
  const hash = await hashPassword(password, readSettings(GatewaySettings).KEELY_SCRYPT_PASSES);
  return asGateway(installation, async (client) => {
    const { rows } = await client.query('UPDATE consent.people SET password_hash = $2 WHERE email = $1 RETURNING id', [
      normalEmail(email),
      hash,
    ]);
    if (rows.length === 0) throw new Error(`No account has the email ${email}.`);
    await client.query(`DELETE FROM consent.credentials WHERE person_id = $1 AND kind = 'session'`, [rows[0].id]);
    return password;
  });
}

/** Returns the app's name. */
export function suspendApp(
  installation: Installation,
  { clientId, suspended }: { clientId: string; suspended: boolean },
): Promise<string> {
  return asGateway(installation, async (client) => {
    const { rows } = await client.query(
      `UPDATE consent.apps SET suspended_at = CASE WHEN $2 THEN coalesce(suspended_at, now()) END
       WHERE id::text = lower($1) OR document_url = $1 RETURNING name`,
      [clientId, suspended],
    );
    if (rows.length === 0) throw new Error(`No app has the client_id ${clientId}.`);
    return rows[0].name;
  });
}
