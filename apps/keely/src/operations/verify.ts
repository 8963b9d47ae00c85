import { catalogDifferences } from '@keely/database';
import { SERVICES } from '@keely/scopes';
import { inTransaction, type Installation } from './installation.js';

/** Every way in which the live database differs from what the consent page promises. */
export function verify(installation: Installation, _input: object): Promise<string[]> {
  return inTransaction(installation, async (client) => {
    const rows = async <Row>(sql: string, values?: unknown[]): Promise<Row[]> =>
      (await client.query(sql, values)).rows as Row[];
    const differences: string[] = [];
    for (const service of SERVICES) differences.push(...(await catalogDifferences(rows, service)));
    return differences;
  });
}
