import type { Format } from './format.js';
import { whoop } from './whoop/whoop.js';

/** A file goes to the first format that recognises it. */
export const FORMATS: readonly Format[] = [
  // One line for each format.
  whoop,
];
