import { unavailable } from '@keely/contracts';
import type { DeadLetter, DeadLetters } from '../dead-letters.js';
import { DEAD_LETTERS, type Broker } from './broker.js';
import { readMessages } from './read-messages.js';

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
    const offsets = await this.broker.withAdmin((admin) => admin.fetchTopicOffsets(this.topic));
    const all = offsets.map(({ partition, low, high }) => ({ partition, from: Number(low), to: Number(high) }));
    const letters = new Map<string, DeadLetter>();
    for await (const messages of readMessages(this.broker, this.topic, all)) {
      for (const { key, value } of messages) {
        if (value) letters.set(String(key), JSON.parse(value.toString()) as DeadLetter);
        else letters.delete(String(key));
      }
    }
    return [...letters.values()];
  }
}
