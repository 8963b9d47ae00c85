import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { SUMMARIES } from './commands/summaries.js';

const { version } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8')) as {
  version: string;
};
const program = new Command('keely')
  .description('A self-hosted home for wearable data.')
  .version(version, '-V, --version', 'print the version')
  .helpOption('-h, --help', 'print this, or after a command its own help')
  .enablePositionalOptions();

const [first, second] = process.argv.slice(2);
const asked = (first === 'help' ? second : first) ?? '';

if (Object.values(SUMMARIES).some((summaries) => Object.hasOwn(summaries, asked))) {
  // A bundle of its own, named by its address so that it is not folded into this one.
  const { run } = (await import(
    new URL('keely.commands.js', import.meta.url).href
  )) as typeof import('./keely.commands.js');
  run(program);
} else {
  for (const [heading, summaries] of Object.entries(SUMMARIES)) {
    for (const [name, summary] of Object.entries(summaries)) program.command(name).summary(summary).helpGroup(heading);
  }
  program.commandsGroup('Operate:').helpCommand('help [command]', 'print a command’s help').parse();
}
