import { unavailable, type Envelope } from '@keely/contracts';
import { Server, type CustomTransportStrategy } from '@nestjs/microservices';
import { lastValueFrom } from 'rxjs';
import type { EventTransport } from './transport.js';

class InProcessServer extends Server implements CustomTransportStrategy {
  override readonly propagatesEventHandlerErrors = true;
  listening = false;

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

  async deliver(events: Envelope[]): Promise<void> {
    if (!this.listening) throw unavailable('A service');
    for (const topic of new Set(events.map((event) => event.topic))) {
      const handler = this.getHandlerByPattern(topic);
      if (!handler) continue;
      const result = handler(events.filter((event) => event.topic === topic));
      await lastValueFrom(this.transformToObservable(result), { defaultValue: undefined });
    }
  }
}

/** Publishing is handling: an event stays in its outbox until every service has dealt with it. */
export class InProcessTransport implements EventTransport {
  private readonly servers: InProcessServer[] = [];

  async publish(events: Envelope[]): Promise<void> {
    for (const server of this.servers) await server.deliver(events);
  }

  serverFor(): CustomTransportStrategy {
    const server = new InProcessServer();
    this.servers.push(server);
    return server;
  }

  isReady(): boolean {
    return this.servers.every((server) => server.listening);
  }

  async close(): Promise<void> {}
}
