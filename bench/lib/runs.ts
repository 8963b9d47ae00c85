import { deepStrictEqual } from 'node:assert';
import { deliver, eventually, ok, type Hook, type Keely } from '@keely/testing';

const SENDERS = 16;
const DEADLINE_MS = 900_000;

/** Sends `count` deliveries, to the hooks in turn. Returns when each run succeeded, in milliseconds from the start. */
export async function finishRuns(keely: Keely, hooks: Hook[], count: number): Promise<number[]> {
  const began = new Date();
  let left = count;
  const send = async (): Promise<void> => {
    while (left-- > 0) await ok(deliver(hooks[left % hooks.length]!));
  };
  await Promise.all(Array.from({ length: SENDERS }, send));

  const ended = (columns: string): Promise<{ count: number; status: string; finished_at: string }[]> =>
    keely.sql({
      text: `SELECT ${columns} FROM runner.runs WHERE created_at >= $1 AND finished_at IS NOT NULL`,
      values: [began],
    });
  await eventually(async () => (await ended('count(*)::int'))[0]!.count === count, DEADLINE_MS);
  const runs = await ended('status, finished_at');
  deepStrictEqual([...new Set(runs.map(({ status }) => status))], ['succeeded']);
  return runs.map(({ finished_at }) => Date.parse(finished_at) - began.getTime()).sort((a, b) => a - b);
}
