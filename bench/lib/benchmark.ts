import type { ProgramName, Servers } from '@keely/testing';

export const DEFAULT_SIZES = {
  /** Of one pass of wrk. */
  seconds: 4,
  rounds: 7,
  people: 100,
  runs: 1000,
  /** Of the Apple export's XML. */
  megabytes: 1000,
  /** Of the soak. */
  minutes: 10,
};

export type Sizes = typeof DEFAULT_SIZES;

export interface Bench extends Sizes {
  servers: Servers;
  /** For files that are deleted at the end. */
  folder: string;
}

/** One row of the results in docs/benchmarks.md. A cost has no goal. */
export interface Result {
  figure: string;
  measured: string;
  goal?: { text: string; met: boolean };
}

export interface Benchmark {
  /** Besides what a cluster needs. */
  needs?: ProgramName[];
  /** Prints its detail as it goes. */
  run(bench: Bench): Promise<Result[]>;
}
