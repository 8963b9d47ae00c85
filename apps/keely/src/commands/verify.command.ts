import { StartError } from '@keely/runtime';
import { Command } from 'commander';
import { operate } from '../operations/operate.js';
import { describeDifferences, describePromises } from '../verifying/report.js';

export const verifyCommand = new Command('verify')
  .description('check that the database enforces exactly what the consent page promises')
  .action(async () => {
    const differences = await operate('verify', null);
    console.log(describePromises(differences));
    if (differences.length > 0) throw new StartError(describeDifferences(differences));
    console.log('✓ The database enforces exactly this. Its policies, grants, functions and roles all match.');
  });
