import { roleOf, SCHEMA_OF, type ServiceName } from '@keely/scopes';
import type pg from 'pg';
import { MigrationExecutor, type MigrationInterface, type QueryRunner } from 'typeorm';
import { openDataSource } from '../pool.js';
import queues from './1798675200000-queues.sql';
import { ensureRoles, type RolePasswords } from './roles.js';

/** SQL by name. TypeORM orders them by the time in milliseconds that ends each name. */
export type Migrations = Record<string, string>;

export function withQueues(migrations: Migrations): Migrations {
  return { Queues1798675200000: queues, ...migrations };
}

function toClass([name, sql]: [string, string]): new () => MigrationInterface {
  return class {
    readonly name = name;
    async up(runner: QueryRunner): Promise<void> {
      await runner.query(sql);
    }
    down(): never {
      throw new Error('Migrations only go forward. To go back, restore a backup.');
    }
  };
}

async function migrateService(admin: pg.Pool, service: ServiceName, migrations: Migrations): Promise<string[]> {
  const schema = SCHEMA_OF[service];
  const source = await openDataSource(admin, {
    schema,
    migrations: Object.entries(withQueues(migrations)).map(toClass),
  });
  return source.transaction(async (manager) => {
    // Whoever comes second waits here, then finds nothing left to do.
    await manager.query(`SELECT pg_advisory_xact_lock(hashtextextended('keely:migrate', 0))`);
    await manager.query(`SET LOCAL ROLE ${roleOf(service, 'owner')}; SET LOCAL search_path = ${schema}`);
    const applied = await new MigrationExecutor(source, manager.queryRunner).executePendingMigrations();
    return applied.map(({ name }) => `${service}: ${name}`);
  });
}

/** Brings the database up to date, and returns what it applied. The gateway goes first, as policies use `consent`. */
export async function migrate(
  admin: pg.Pool,
  services: { name: ServiceName; migrations: Migrations }[],
  passwords: RolePasswords = {},
): Promise<string[]> {
  await ensureRoles(admin, passwords);
  const applied: string[] = [];
  for (const { name, migrations } of services) applied.push(...(await migrateService(admin, name, migrations)));
  return applied;
}
