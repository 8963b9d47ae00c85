import { openPool } from '@keely/database';
import type pg from 'pg';
import { StartError } from '../settings/read-settings.js';

/** A pool that is known to work, and, if `role` is given, to log in as that role. */
export async function connectDatabase(url: string, size: number, role?: string): Promise<pg.Pool> {
  const pool = openPool(url, size);
  const { rows } = await pool.query<{ name: string }>('SELECT session_user AS name').catch((error: Error) => {
    const cause = error.message || (error as NodeJS.ErrnoException).code;
    throw new StartError(`Cannot connect to PostgreSQL with DATABASE_URL: ${cause}`);
  });
  if (role && rows[0]!.name !== role) {
    throw new StartError(`DATABASE_URL must log in as ${role}, this service’s own role, not as ${rows[0]!.name}.`);
  }
  return pool;
}
