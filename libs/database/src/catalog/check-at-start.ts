import type { Database } from '../database.js';
import { sqlState } from '../faults.js';
import { withQueues, type Migrations } from '../migrations/migrate.js';
import { catalogDifferences } from './compare.js';

const NOT_MIGRATED = 'The database is not migrated for this release. Run `keely migrate`.';
/** An unknown role, schema or table, or no right to one. */
const MISSING = ['22023', '3F000', '42P01', '42501'];

/** A service does not start on a database that could break the consent page's promise. */
export async function checkAtStart(database: Database, migrations: Migrations): Promise<void> {
  const known = Object.keys(withQueues(migrations));
  const differences = await database
    .system(async (tx) => {
      const applied = (await tx.rows<{ name: string }>(`SELECT name FROM ${database.schema}.migrations`)).map(
        ({ name }) => name,
      );
      if (known.some((name) => !applied.includes(name))) throw new Error(NOT_MIGRATED);
      return catalogDifferences(tx.rows.bind(tx), database.service, applied.length > known.length);
    })
    .catch((error: Error) => {
      throw MISSING.includes(sqlState(error) ?? '') ? new Error(`${NOT_MIGRATED} (${error.message})`) : error;
    });
  if (differences.length > 0) {
    throw new Error(`The database differs from what the consent page promises:\n- ${differences.join('\n- ')}`);
  }
}
