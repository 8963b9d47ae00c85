import { ImportError } from '@keely/formats';
import { digestDates, scoreDigests } from '../history/scoring.task.js';
import { parseUpload } from '../imports/parsing.task.js';
import { mergeSlots } from '../sync/slots.js';
import { readPost } from '../sync/post.task.js';

const TASKS = { parseUpload, readPost, mergeSlots, digestDates, scoreDigests };
export type Tasks = typeof TASKS;

/** An error loses its class on the way out of a thread, so a fault in the input travels as a value. */
export type Outcome = { result: unknown } | { refusal: string };

export default async function runTask({ task, input }: { task: keyof Tasks; input: never }): Promise<Outcome> {
  try {
    return { result: await TASKS[task](input) };
  } catch (error) {
    if (error instanceof ImportError) return { refusal: error.message };
    throw error;
  }
}
