import { unavailable, type Envelope } from '@keely/contracts';
import type { ServiceName } from '@keely/scopes';
import { Server } from '@nestjs/microservices';
import type { Logger } from 'pino';
import type { DeadLetters } from './dead-letters.js';
import { Dispatcher } from './dispatcher.js';
import type { ConsumerStatus, EventServer, EventTransport } from './transport.js';

class InProcessServer extends Server implements EventServer {
  override readonly propagatesEventHandlerErrors = true;
  private readonly dispatcher: Dispatcher;
  private listening = false;

  constructor(service: ServiceName, deadLetters: DeadLetters, log: Logger) {
    super();
    this.dispatcher = new Dispatcher(service, this, deadLetters, log);
  }

  listen(ready: () => void): void {
    this.listening = true;
    ready();
  }

  close(): void {
    this.listening = false;
  }

  on(): void {}

  unwrap<T>(): T {
    return this as unknown as T;
  }

  async report(): Promise<ConsumerStatus> {
    return { connected: this.listening, deadLettered: this.dispatcher.deadLettered, lag: {} };
  }

  async deliver(events: Envelope[]): Promise<void> {
    if (!this.listening) throw unavailable('A service');
    for (const topic of new Set(events.map((event) => event.topic))) {
      await this.dispatcher.dispatch(events.filter((event) => event.topic === topic));
    }
  }
}

/** Publishing is handling: an event stays in its outbox until every service has dealt with it or set it aside. */
export class InProcessTransport implements EventTransport {
  private readonly servers: InProcessServer[] = [];

  constructor(
    private readonly deadLetters: DeadLetters,
    private readonly log: Logger,
  ) {}

  async publish(events: Envelope[]): Promise<void> {
    for (const server of this.servers) await server.deliver(events);
  }

  serverFor(service: ServiceName): EventServer {
    const server = new InProcessServer(service, this.deadLetters, this.log.child({ service }));
    this.servers.push(server);
    return server;
  }

  async close(): Promise<void> {}
}
