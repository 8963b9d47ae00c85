import { StartError } from '@keely/runtime';
import { SCOPE_NAMES, SCOPES, tablesOpenedBy, type Scope } from '@keely/scopes';
import { Command } from 'commander';
import { operate } from '../operations/operate.js';

function describe(scope: Scope): string {
  const tables = tablesOpenedBy(scope).map(({ schema, table }) => {
    const rules = table.rules.filter((rule) => rule.where.some((condition) => condition.scope === scope));
    const commands = [...new Set(rules.flatMap((rule) => rule.commands))];
    const limits = [...new Set(rules.flatMap((rule) => rule.where.flatMap(({ limit }) => limit ?? [])))];
    const only = limits.length > 0 ? `, only ${limits.join(' or ')}` : '';
    return `  ${commands.join(', ')} ${schema.name}.${table.name} (${table.columns?.join(', ')})${only}`;
  });
  return [`${scope}: ${SCOPES[scope].label}`, `  “${SCOPES[scope].description}”`, ...tables, ''].join('\n');
}

export const verifyCommand = new Command('verify')
  .description('check that the database enforces exactly what the consent page promises')
  .action(async () => {
    const differences = await operate('verify', {});
    console.log(SCOPE_NAMES.map(describe).join('\n'));
    if (differences.length > 0) throw new StartError(`The database differs from this:\n- ${differences.join('\n- ')}`);
    console.log('The database enforces exactly this: its policies, grants, functions and roles are as described.');
  });
