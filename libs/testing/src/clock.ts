import type { Env } from './stacks/program.js';

/** A clock that starts at `instant` and runs on. A server that is started with `env` has it as its `Date.now`. */
export function clockAt(instant: string): { env: Env; now(): number } {
  const shift = Date.parse(instant) - Date.now();
  const preload = `const real = Date.now; Date.now = () => real() + ${shift};`;
  return {
    env: { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(preload)}` },
    now: () => Date.now() + shift,
  };
}
