import type { Policy } from '@keely/scopes';

export interface LiveTable {
  name: string;
  /** `pg_class.relkind`. */
  kind: string;
  owner: string;
  forced: boolean;
  columns: string[];
  /** As "role COMMAND", with column grants named too. */
  grants: string[];
  policies: (Policy & { permissive: boolean })[];
  /** Triggers, rewrite rules, child tables and views: each can carry rows past a policy. */
  attachments: string[];
}

export interface LiveFunction {
  signature: string;
  owner: string;
  source: string;
  definer: boolean;
  writes: boolean;
  settings: string[] | null;
  callers: string[];
}

export interface LiveRole {
  name: string;
  powers: string[];
  memberOf: string[];
  inheritsFrom: string[];
}

export interface LiveSchema {
  tables: LiveTable[];
  functions: LiveFunction[];
  /** Who may create objects in it, besides its owner. */
  creators: string[];
}

export type Rows = <Row>(sql: string, values?: unknown[]) => Promise<Row[]>;

const roleName = (oid: string): string => `CASE ${oid} WHEN 0 THEN 'PUBLIC' ELSE pg_get_userbyid(${oid})::text END`;

const TABLES = `
  SELECT c.relname AS name, c.relkind::text AS kind, pg_get_userbyid(c.relowner) AS owner,
    c.relrowsecurity AND c.relforcerowsecurity AS forced,
    ARRAY(SELECT attname::text FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped) AS columns,
    ARRAY(SELECT ${roleName('g.grantee')} || ' ' || g.privilege_type FROM aclexplode(c.relacl) g WHERE g.grantee <> c.relowner
      UNION ALL SELECT ${roleName('g.grantee')} || ' ' || g.privilege_type || ' (' || attname || ')'
      FROM pg_attribute, aclexplode(attacl) g WHERE attrelid = c.oid) AS grants,
    (SELECT coalesce(json_agg(json_build_object('name', policyname, 'role', array_to_string(roles, ', '), 'command', cmd,
        'using', qual, 'check', with_check, 'permissive', permissive = 'PERMISSIVE')), '[]')
      FROM pg_policies WHERE schemaname = n.nspname AND tablename = c.relname) AS policies,
    ARRAY(SELECT 'the trigger ' || tgname FROM pg_trigger WHERE tgrelid = c.oid AND NOT tgisinternal
      UNION SELECT 'the child table ' || inhrelid::regclass FROM pg_inherits WHERE inhparent = c.oid
      UNION SELECT 'the parent table ' || inhparent::regclass FROM pg_inherits WHERE inhrelid = c.oid
      UNION SELECT 'the view or rule on ' || r.ev_class::regclass FROM pg_depend d JOIN pg_rewrite r ON r.oid = d.objid
        WHERE d.classid = 'pg_rewrite'::regclass AND d.refclassid = 'pg_class'::regclass AND d.refobjid = c.oid) AS attachments
  FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
  WHERE n.nspname = $1 AND c.relkind IN ('r', 'p', 'v', 'm', 'f')`;

const FUNCTIONS = `
  SELECT p.proname || '(' || pg_get_function_identity_arguments(p.oid) || ')' AS signature,
    pg_get_userbyid(p.proowner) AS owner, p.prosrc AS source, p.prosecdef AS definer,
    CASE p.provolatile WHEN 'v' THEN true WHEN 's' THEN false END AS writes, p.proconfig AS settings,
    ARRAY(SELECT ${roleName('g.grantee')} FROM aclexplode(coalesce(p.proacl, acldefault('f', p.proowner))) g
      WHERE g.grantee <> p.proowner) AS callers
  FROM pg_proc p JOIN pg_namespace n ON n.oid = p.pronamespace WHERE n.nspname = $1`;

const CREATORS = `
  SELECT ${roleName('g.grantee')} AS name FROM pg_namespace n, aclexplode(n.nspacl) g
  WHERE n.nspname = $1 AND g.privilege_type = 'CREATE' AND g.grantee <> n.nspowner`;

const ROLES = `
  SELECT r.rolname AS name,
    array_remove(ARRAY[CASE WHEN r.rolsuper THEN 'SUPERUSER' END, CASE WHEN r.rolbypassrls THEN 'BYPASSRLS' END,
      CASE WHEN r.rolcreaterole THEN 'CREATEROLE' END, CASE WHEN r.rolreplication THEN 'REPLICATION' END], NULL) AS powers,
    ARRAY(SELECT o.rolname::text FROM pg_roles o WHERE NOT r.rolsuper AND o.oid <> r.oid AND pg_has_role(r.oid, o.oid, 'MEMBER')) AS "memberOf",
    ARRAY(SELECT o.rolname::text FROM pg_roles o WHERE NOT r.rolsuper AND o.oid <> r.oid AND pg_has_role(r.oid, o.oid, 'USAGE')) AS "inheritsFrom"
  FROM pg_roles r WHERE r.rolname = ANY ($1)`;

/** Needs a transaction: how PostgreSQL prints a policy depends on the search path. */
export async function readSchema(rows: Rows, name: string): Promise<LiveSchema> {
  await rows('SET LOCAL search_path = pg_catalog');
  return {
    tables: await rows<LiveTable>(TABLES, [name]),
    functions: await rows<LiveFunction>(FUNCTIONS, [name]),
    creators: (await rows<{ name: string }>(CREATORS, [name])).map((role) => role.name),
  };
}

export function readRoles(rows: Rows, names: string[]): Promise<LiveRole[]> {
  return rows<LiveRole>(ROLES, [names]);
}
