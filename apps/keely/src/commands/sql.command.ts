import { Command } from 'commander';
import { operate } from '../operations/operate.js';

export const sqlCommand = new Command('sql')
  .description('run SQL as the database’s administrator, in one transaction, and print the last rows as JSON')
  .argument('<statement...>')
  .action(async (statements: string[]) => {
    const results = await operate('sql', { statements: statements.map((text) => ({ text })) });
    console.log(JSON.stringify(results.at(-1), null, 2));
  });
