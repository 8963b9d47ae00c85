import { catalogDifferences } from '@keely/database';
import { SERVICES } from '@keely/scopes';
import { inTransaction, type Installation } from './installation.js';

/** Every way in which the live database differs from what the consent page promises. */
export function verify(installation: Installation): Promise<string[]> {
  return inTransaction(installation, async (client) => {
    const rows = async <Row>(sql: string, values?: unknown[]): Promise<Row[]> =>
      (await client.query(sql, values)).rows as Row[];
    if ((await rows(`SELECT FROM pg_namespace WHERE nspname = 'consent'`)).length === 0) {
      throw new Error('The database at DATABASE_URL holds no Keely. Check its name, or run `keely migrate`.');
    }
    const differences: string[] = [];
    for (const service of SERVICES) differences.push(...(await catalogDifferences(rows, service)));
    return differences;
  });
}
