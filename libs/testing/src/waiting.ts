import { setTimeout } from 'node:timers/promises';

/** Tries `attempt` until it neither throws nor returns false or undefined. The deadline only bounds a failing test. */
export async function eventually<T>(
  attempt: () => Promise<T | false | undefined> | T | false | undefined,
  deadlineMs = 90_000,
): Promise<T> {
  const deadline = Date.now() + deadlineMs;
  for (let pause = 25; ; pause = Math.min(pause * 1.5, 500)) {
    try {
      const result = await attempt();
      if (result !== false && result !== undefined) return result;
      throw new Error(`This never held: ${attempt.toString()}`);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await setTimeout(pause);
  }
}
