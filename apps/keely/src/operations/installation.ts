import type { DeadLetters } from '@keely/messaging';
import type { Secrets } from '@keely/runtime';
import type pg from 'pg';

/** What the operator's commands act on, embedded or in a cluster. */
export interface Installation {
  /** Can take each owner role. Embedded it is the services' one connection, so hold it briefly. */
  admin: pg.Pool;
  secrets: Secrets;
  deadLetters: DeadLetters;
  close(): Promise<void>;
}

export async function inTransaction<T>(
  { admin }: Pick<Installation, 'admin'>,
  work: (client: pg.ClientBase) => Promise<T>,
): Promise<T> {
  const client = await admin.connect();
  try {
    await client.query('BEGIN');
    const result = await work(client);
    await client.query('COMMIT');
    return result;
  } catch (error) {
    await client.query('ROLLBACK');
    throw error;
  } finally {
    client.release();
  }
}
