import { readSettings, Settings, stopOnSignal } from '@keely/runtime';
import { Command } from 'commander';
import { startEmbedded } from '../embedded/start-embedded.js';

export const startCommand = new Command('start')
  .description('serve all of Keely from this one process')
  .action(async () => {
    const settings = readSettings(Settings);
    const embedded = await startEmbedded(settings);
    stopOnSignal(embedded.stop);
    console.log(`Keely is ready at ${settings.publicUrl}\nIts data is in ${embedded.folder.root}`);
  });
