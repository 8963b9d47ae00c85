import { notFound, type Caller } from '@keely/contracts';
import { Gone, type Database, type Tx } from '@keely/database';

/** An API key cannot change runs or their jobs. They are changed for it, by the role that also works on them. */
export async function forAppOf<T>(
  database: Database,
  caller: Caller,
  work: (tx: Tx, appId: string) => Promise<T>,
): Promise<T> {
  const appId = await database.actsFor(caller, 'own_app');
  return database
    .forApp(appId, (tx) => work(tx, appId), caller.trace)
    .catch((error: unknown) => {
      throw error instanceof Gone ? notFound('app') : error;
    });
}
