import { Command } from 'commander';
import { operate } from '../operations/operate.js';

export const deadLettersCommand = new Command('dead-letters').description(
  'see and send again the events that a service could not handle',
);

deadLettersCommand
  .command('list', { isDefault: true })
  .description('print them as JSON, oldest first')
  .action(async () => console.log(JSON.stringify(await operate('listDeadLetters', { ids: [] }), null, 2)));

deadLettersCommand
  .command('redrive')
  .description('send them again, once their cause is mended')
  .argument('[id...]', 'all of them, if none is given')
  .action(async (ids: string[]) => {
    const { redriven, unreadable } = await operate('redriveDeadLetters', { ids });
    console.log(`Sent again: ${redriven}.`);
    for (const id of unreadable) console.log(`Not an event, so it can only be discarded: ${id}`);
  });

deadLettersCommand
  .command('discard')
  .description('forget them for good')
  .argument('<id...>')
  .action(async (ids: string[]) => console.log(`Discarded: ${await operate('discardDeadLetters', { ids })}.`));
