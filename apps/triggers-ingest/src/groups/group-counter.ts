import type { Limiter } from '@keely/runtime';
import { GroupQueue, type Bounds } from './group-queue.js';

export interface Count {
  allowed: boolean;
  resetSeconds: number;
}

/** A rate limit that makes one call to Redis for each key in a group, not one for each request. */
export class GroupCounter extends GroupQueue<string, Count> {
  constructor(limiter: Limiter, bounds: Bounds) {
    super((keys) => count(limiter, keys), bounds);
  }
}

async function count(limiter: Limiter, keys: string[]): Promise<Count[]> {
  const uses = new Map<string, number>();
  for (const key of keys) uses.set(key, (uses.get(key) ?? 0) + 1);
  const allowances = new Map(
    await Promise.all([...uses].map(async ([key, times]) => [key, await limiter.consume(key, times)] as const)),
  );
  return keys.map((key) => {
    const allowance = allowances.get(key)!;
    return { allowed: allowance.granted-- > 0, resetSeconds: allowance.resetSeconds };
  });
}
