import 'reflect-metadata';
import { runProgram } from '@keely/runtime';
import { Command } from 'commander';
import { resetPasswordCommand, resumeAppCommand, suspendAppCommand } from './commands/accounts.command.js';
import { backupCommand, restoreCommand } from './commands/backup.command.js';
import { deadLettersCommand } from './commands/dead-letters.command.js';
import { importCommand } from './commands/import.command.js';
import { migrateCommand } from './commands/migrate.command.js';
import { resealCommand, rotateSecretCommand } from './commands/secret.command.js';
import { sendCommand } from './commands/send.command.js';
import { modelsCommand } from './commands/models.command.js';
import { sqlCommand } from './commands/sql.command.js';
import { startCommand } from './commands/start.command.js';
import { verifyCommand } from './commands/verify.command.js';

const COMMANDS = [
  startCommand,
  importCommand,
  migrateCommand,
  modelsCommand,
  resetPasswordCommand,
  suspendAppCommand,
  resumeAppCommand,
  deadLettersCommand,
  backupCommand,
  restoreCommand,
  rotateSecretCommand,
  resealCommand,
  verifyCommand,
  sendCommand,
  sqlCommand,
];

const program = new Command('keely').description('A self-hosted home for wearable data.');
for (const command of COMMANDS) program.addCommand(command);
runProgram(() => program.parseAsync());
