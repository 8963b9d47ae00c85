import { RateLimiterRes, type RateLimiterAbstract } from 'rate-limiter-flexible';
import type { Allowance, Limiter } from './shared-state.js';

export function toLimiter(counter: RateLimiterAbstract): Limiter {
  const allowance = (allowed: boolean, result: RateLimiterRes): Allowance => ({
    allowed,
    remaining: result.remainingPoints,
    resetSeconds: Math.min(counter.duration, Math.max(1, Math.ceil(result.msBeforeNext / 1000))),
  });
  return {
    consume: (key) =>
      counter.consume(key).then(
        (result) => allowance(true, result),
        (refusal: unknown) => {
          if (refusal instanceof RateLimiterRes) return allowance(false, refusal);
          throw refusal;
        },
      ),
    reset: async (key) => void (await counter.delete(key)),
  };
}
