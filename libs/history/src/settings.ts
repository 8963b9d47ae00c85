import type { Source } from './records.js';

/** All that a history depends on besides its records. */
export interface Settings {
  /** An IANA zone, which cuts samples into local dates. */
  timeZone: string;
  birthYear: number | null;
  sleepGoalMin: number | null;
  maxHr: number | null;
  /** The sources that win, best first. Those left out follow in the order of `SOURCES`. */
  sourceOrder: readonly Source[];
  /** Any text that is fixed for one person and differs between people. */
  idSalt: string;
}
