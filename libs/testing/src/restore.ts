import type { Keely, OwnKeely } from './stacks/keely.js';
import type { Env } from './stacks/program.js';
import { eventually } from './waiting.js';

/** Runs `keely <args>`, and returns what it printed. Throws if it fails. */
export async function operate(keely: Keely, args: string[], env?: Env): Promise<string> {
  const { code, stdout, stderr } = await keely.command(args, env);
  if (code !== 0) throw new Error(`keely ${args[0]} failed: ${stderr}`);
  return stdout;
}

/** Kills Keely, and runs `keely restore <args>` once Kafka has noticed. Keely is left stopped. */
export async function stopAndRestore(keely: OwnKeely, args: string[], env?: Env): ReturnType<Keely['command']> {
  await keely.crash();
  return eventually(async () => {
    const result = await keely.command(['restore', ...args], env);
    return !result.stderr.includes('try again in a moment') && result;
  });
}
