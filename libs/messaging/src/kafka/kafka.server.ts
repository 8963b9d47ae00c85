import type { Topic } from '@keely/contracts';
import { Loop } from '@keely/jobs';
import type { ServiceName } from '@keely/scopes';
import { ServerKafka } from '@nestjs/microservices';
import type { Consumer } from 'kafkajs';
import type { Logger } from 'pino';
import type { DeadLetters } from '../dead-letters.js';
import { Dispatcher } from '../dispatcher.js';
import type { ConsumerStatus, EventServer } from '../transport.js';
import { RETRY, type Broker } from './broker.js';
import { consumeBatch, HEARTBEAT_MS } from './consume-batch.js';

const PARTITIONS_AT_ONCE = 4;

/** Nest's Kafka server, made to take batches, to start without a broker, and to come back after any failure. */
export class KafkaServer extends ServerKafka implements EventServer {
  private readonly dispatcher: Dispatcher;
  private readonly sessions: Loop;
  private endSession: (error?: unknown) => void = () => undefined;
  /** Undefined until the first attempt has ended one way or the other. */
  private connected: boolean | undefined;

  constructor(
    service: ServiceName,
    private readonly broker: Broker,
    deadLetters: DeadLetters,
    private readonly log: Logger,
  ) {
    super({
      postfixId: '',
      producer: broker.producerConfig,
      consumer: {
        groupId: broker.nameOf(service),
        sessionTimeout: broker.options.sessionSeconds * 1000,
        heartbeatInterval: HEARTBEAT_MS,
        // A fetch returns as soon as there is an event, so this only sets how often an idle consumer wakes.
        maxWaitTimeInMs: Math.min(2000, broker.options.sessionSeconds * 250),
        allowAutoTopicCreation: false,
        retry: { ...RETRY, restartOnFailure: async () => false },
      },
    });
    this.dispatcher = new Dispatcher(service, this, deadLetters, log);
    this.sessions = new Loop(
      () => this.runSession(),
      0,
      (error) => this.noteFailure(error),
    );
  }

  /** Nothing that a request needs is in Kafka, so the service does not wait for it. */
  override async listen(ready: () => void): Promise<void> {
    // Connected now, so that the first event does not wait for it. A failure shows when one is published.
    this.broker.connect().catch(() => undefined);
    if (this.topics.length > 0) this.sessions.start();
    ready();
  }

  override async close(): Promise<void> {
    const stopped = this.sessions.stop();
    this.endSession();
    await stopped;
  }

  override async createClient<T>(): Promise<T> {
    return this.broker.kafka as T;
  }

  override async bindEvents(nestConsumer: unknown): Promise<void> {
    const consumer = nestConsumer as Consumer;
    const { endSession } = this;
    consumer.on(consumer.events.CRASH, ({ payload }) => endSession(payload.error));
    consumer.on(consumer.events.GROUP_JOIN, () => {
      if (!this.connected) this.log.info('Consuming events from Kafka');
      this.connected = true;
    });
    const topics = new Map(this.topics.map((topic) => [this.broker.nameOf(topic), topic]));
    await consumer.subscribe({ topics: [...topics.keys()], fromBeginning: true });
    await consumer.run({
      partitionsConsumedConcurrently: PARTITIONS_AT_ONCE,
      eachBatchAutoResolve: false,
      eachBatch: (payload) => consumeBatch(payload, topics.get(payload.batch.topic)!, this.dispatcher, this.log),
    });
  }

  async report(): Promise<ConsumerStatus> {
    // A service that only publishes has no session, so the broker's answer is all that there is to go by.
    const lag = this.connected || this.topics.length === 0 ? await this.lag().catch(() => undefined) : undefined;
    return { connected: lag !== undefined, deadLettered: this.dispatcher.deadLettered, lag: lag ?? {} };
  }

  private get topics(): Topic[] {
    return [...this.getHandlers().keys()] as Topic[];
  }

  /** One membership of the group, on a client of its own, from joining until it fails or the service stops. */
  private async runSession(): Promise<boolean> {
    const ended = new Promise<unknown>((resolve) => (this.endSession = resolve));
    const { endSession } = this;
    await this.broker.ensureTopics();
    void super.listen((error) => error && endSession(error));
    const failure = await ended;
    await super.close();
    if (failure) throw failure;
    return false;
  }

  private noteFailure(err: unknown): void {
    if (this.connected !== false) this.log.warn({ err }, 'Kafka cannot be used, so events wait until it can');
    this.connected = false;
  }

  /** Asked of the broker, since a consumer that is stuck does not learn how far behind it is. */
  private lag(): Promise<Record<string, number>> {
    return this.broker.withAdmin(async (admin) => {
      const lag: Record<string, number> = {};
      const committed = await admin.fetchOffsets({ groupId: this.groupId });
      for (const topic of this.topics) {
        const name = this.broker.nameOf(topic);
        const handled = committed.find((each) => each.topic === name)?.partitions ?? [];
        lag[topic] = 0;
        for (const { partition, low, high } of await admin.fetchTopicOffsets(name)) {
          const next = Number(handled.find((each) => each.partition === partition)?.offset ?? 0);
          lag[topic] += Math.max(0, Number(high) - Math.max(Number(low), next));
        }
      }
      return lag;
    });
  }
}
