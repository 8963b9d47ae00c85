import { setTimeout } from 'node:timers/promises';
import type { Topic } from '@keely/contracts';
import { backoffMs } from '@keely/jobs';
import type { EachBatchPayload, KafkaMessage } from 'kafkajs';
import type { Logger } from 'pino';
import type { Dispatcher } from '../dispatcher.js';
import { readEvent } from './read-messages.js';

export const HEARTBEAT_MS = 1000;
const MOST_AT_ONCE = 500;

class NotAnEvent extends Error {
  override readonly name = 'NotAnEvent';
}

async function dispatchMessages(dispatcher: Dispatcher, topic: Topic, messages: KafkaMessage[]): Promise<void> {
  const read = messages.map((message) => readEvent(topic, message));
  await dispatcher.dispatch(read.flatMap(({ event }) => event ?? []));
  for (const { value, trace, event } of read) {
    if (!event) await dispatcher.setAside({ topic, value: value.slice(0, 1000), trace }, new NotAnEvent());
  }
}

/**
 * Works through what was fetched from one partition, and waits out an outage. It leaves the rest to be fetched again
 * as soon as the service stops or the group wants the partition back.
 */
export async function consumeBatch(
  { batch, heartbeat, resolveOffset, isRunning }: EachBatchPayload,
  topic: Topic,
  dispatcher: Dispatcher,
  log: Logger,
): Promise<void> {
  let assigned = true;
  // kafkajs sends none during a handler, so a slow one would be evicted and get the same events for ever.
  const beating = setInterval(() => void heartbeat().catch(() => (assigned = false)), HEARTBEAT_MS);
  try {
    for (let done = 0, failures = 0; done < batch.messages.length && assigned && isRunning();) {
      const messages = batch.messages.slice(done, done + MOST_AT_ONCE);
      try {
        await dispatchMessages(dispatcher, topic, messages);
        resolveOffset(messages.at(-1)!.offset);
        done += messages.length;
        failures = 0;
      } catch (err) {
        if (failures++ === 0) log.warn({ err, topic }, 'Events are waiting for an outage to end');
        await setTimeout(backoffMs(failures, 2000));
      }
    }
  } finally {
    clearInterval(beating);
  }
}
