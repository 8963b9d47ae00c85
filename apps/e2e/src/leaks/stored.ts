import type { Keely } from '@keely/testing';

/** By table, all that it holds as text, with binary columns spelt out too. */
export async function dump(keely: Keely): Promise<Record<string, string>> {
  const tables = await keely.sql(
    `SELECT c.oid::regclass::text AS name,
       ARRAY(SELECT attname::text FROM pg_attribute WHERE attrelid = c.oid AND atttypid = 'bytea'::regtype) AS binaries
     FROM pg_class c WHERE relkind = 'r' AND relnamespace::regnamespace::text !~ '^(pg_|information_schema)'`,
  );
  const contents = await keely.sqlEach(
    tables.map(({ name, binaries }) => {
      const parts = ['to_jsonb(t)', ...binaries.map((column) => `encode(${column}, 'escape')`)];
      return `SELECT coalesce(string_agg(concat(${parts.join()}), ' '), '') AS text FROM ${name} t`;
    }),
  );
  return Object.fromEntries(tables.map(({ name }, index) => [name, contents[index][0].text]));
}

export const tablesWith = (stored: Record<string, string>, found: (text: string) => boolean): string[] =>
  Object.keys(stored)
    .filter((name) => found(stored[name]))
    .sort();
