import type { Envelope } from '@keely/contracts';
import type { ServiceName } from '@keely/scopes';
import type { Logger } from 'pino';
import type { DeadLetters } from '../dead-letters.js';
import type { EventServer, EventTransport } from '../transport.js';
import { Broker, type KafkaOptions } from './broker.js';
import { DeadLetterTopic } from './dead-letter-topic.js';
import { KafkaServer } from './kafka.server.js';

/** A topic for each kind of event, and a consumer group for each service. It connects when it is first used. */
export class KafkaTransport implements EventTransport {
  readonly deadLetters: DeadLetters;
  private readonly broker: Broker;

  constructor(
    options: KafkaOptions,
    private readonly log: Logger,
  ) {
    this.broker = new Broker(options);
    this.deadLetters = new DeadLetterTopic(this.broker);
  }

  publish(events: Envelope[]): Promise<void> {
    const topics = [...new Set(events.map(({ topic }) => topic))];
    return this.broker.send(
      topics.map((topic) => ({
        topic: this.broker.nameOf(topic),
        messages: events
          .filter((event) => event.topic === topic)
          .map(({ key, data, trace }) => ({ key, value: JSON.stringify(data), headers: { traceparent: trace } })),
      })),
    );
  }

  serverFor(service: ServiceName): EventServer {
    return new KafkaServer(service, this.broker, this.deadLetters, this.log.child({ service }));
  }

  close(): Promise<void> {
    return this.broker.disconnect();
  }
}
