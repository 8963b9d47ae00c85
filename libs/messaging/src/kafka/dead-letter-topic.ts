import { randomUUID } from 'node:crypto';
import { unavailable } from '@keely/contracts';
import type { KafkaMessage } from 'kafkajs';
import type { DeadLetter, DeadLetters } from '../dead-letters.js';
import { DEAD_LETTERS, RETRY, type Broker } from './broker.js';

/** One partition that is kept for ever, keyed by the letter's id. A message with no value removes its letter. */
export class DeadLetterTopic implements DeadLetters {
  private readonly topic: string;

  constructor(private readonly broker: Broker) {
    this.topic = broker.nameOf(DEAD_LETTERS);
  }

  async add(letter: DeadLetter): Promise<void> {
    const messages = [{ key: letter.id, value: JSON.stringify(letter), partition: 0 }];
    await this.broker.send([{ topic: this.topic, messages }]).catch(() => {
      throw unavailable('Kafka');
    });
  }

  async remove(ids: string[]): Promise<void> {
    if (ids.length === 0) return;
    await this.broker.send([{ topic: this.topic, messages: ids.map((key) => ({ key, value: null, partition: 0 })) }]);
  }

  async list(): Promise<DeadLetter[]> {
    const letters = new Map<string, DeadLetter>();
    await this.readAll(({ key, value }) => {
      if (value) letters.set(String(key), JSON.parse(value.toString()) as DeadLetter);
      else letters.delete(String(key));
    });
    return [...letters.values()];
  }

  private async readAll(take: (message: KafkaMessage) => void): Promise<void> {
    const offsets = await this.broker.withAdmin((admin) => admin.fetchTopicOffsets(this.topic));
    const { low, high } = offsets.find(({ partition }) => partition === 0)!;
    if (low === high) return;

    // It commits nothing, so the broker forgets this group.
    const consumer = this.broker.kafka.consumer({
      groupId: this.broker.nameOf(`reader-${randomUUID()}`),
      maxWaitTimeInMs: 100,
      allowAutoTopicCreation: false,
      retry: { ...RETRY, retries: 8, restartOnFailure: async () => false },
    });
    try {
      await consumer.connect();
      await consumer.subscribe({ topic: this.topic, fromBeginning: true });
      await new Promise<void>((resolve, reject) => {
        consumer.on(consumer.events.CRASH, ({ payload }) => reject(payload.error));
        const eachMessage = async ({ message }: { message: KafkaMessage }): Promise<void> => {
          take(message);
          if (Number(message.offset) + 1 >= Number(high)) resolve();
        };
        consumer.run({ autoCommit: false, eachMessage }).catch(reject);
      });
    } finally {
      await consumer.disconnect();
    }
  }
}
