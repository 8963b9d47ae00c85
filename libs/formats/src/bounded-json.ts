import { ImportError } from './format.js';

export const MAX_JSON_BYTES = 50 * 1024 * 1024;
const MAX_PARTS = [
  { what: 'readings', mark: /[[{]/g, limit: 400_000 },
  { what: 'values', mark: /,/g, limit: 2_000_000 },
];

/**
 * Parses JSON that must be held whole. A thread cannot be stopped inside `JSON.parse`, so running out of memory there
 * would end the process: what it would build is counted first.
 */
export function parseBoundedJson(json: string, name: string): unknown {
  for (const { what, mark, limit } of MAX_PARTS) {
    const marks = json.matchAll(mark);
    for (let count = 1; !marks.next().done; count++) {
      if (count > limit)
        throw new ImportError(
          `${name}: it has more than the limit of ${limit} ${what}. Send a shorter period, or leave out routes`,
        );
    }
  }
  try {
    return JSON.parse(json);
  } catch (error) {
    // V8's own message quotes the text, health values included.
    const place = / at position \d+/.exec((error as Error).message)?.[0] ?? '';
    throw new ImportError(`${name}: it is cut off, or is not valid JSON${place}`);
  }
}
