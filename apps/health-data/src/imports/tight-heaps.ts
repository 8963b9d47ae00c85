import { setFlagsFromString } from 'node:v8';

let running = 0;

/**
 * V8 lets each heap grow to several times what it holds, which adds a third to a large import's memory. The remedy
 * holds for the whole process, whose reads then pay for far more collections, so it lasts only as long as the work.
 */
export async function withTightHeaps<T>(work: () => Promise<T>): Promise<T> {
  if (running++ === 0) setFlagsFromString('--heap-growing-percent=25');
  try {
    return await work();
  } finally {
    if (--running === 0) setFlagsFromString('--heap-growing-percent=0');
  }
}
