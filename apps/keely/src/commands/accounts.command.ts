import { Command } from 'commander';
import { operate } from '../operations/operate.js';

export const resetPasswordCommand = new Command('reset-password')
  .description('give an account a new password, and sign it out of every browser')
  .argument('<email>')
  .action(async (email: string) => {
    console.log(`The new password is ${await operate('resetPassword', { email })}`);
  });

export const suspendAppCommand = new Command('suspend-app')
  .description('stop an app’s tokens and keys from working, without deleting anything')
  .argument('<client_id>')
  .action(async (clientId: string) => {
    console.log(`${await operate('suspendApp', { clientId, suspended: true })} is suspended.`);
  });

export const resumeAppCommand = new Command('resume-app')
  .description('let a suspended app work again')
  .argument('<client_id>')
  .action(async (clientId: string) => {
    console.log(`${await operate('suspendApp', { clientId, suspended: false })} works again.`);
  });
