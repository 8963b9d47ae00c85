import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { isOutage, type Envelope } from '@keely/contracts';
import { Gone } from '@keely/database';
import type { ServiceName } from '@keely/scopes';
import type { Server } from '@nestjs/microservices';
import type { Logger } from 'pino';
import { lastValueFrom } from 'rxjs';
import type { DeadLetter, DeadLetters } from './dead-letters.js';
import { inSpans } from './envelopes.js';

/** Enough for a lost race to clear, and short, since the events behind are waiting. */
const RETRY_PAUSES_MS = [20, 100];

/** Hands events to a service's handlers, and sets aside those that can never succeed. */
export class Dispatcher {
  deadLettered = 0;

  constructor(
    private readonly service: ServiceName,
    private readonly server: Pick<Server, 'getHandlerByPattern' | 'transformToObservable'>,
    private readonly deadLetters: Pick<DeadLetters, 'add'>,
    private readonly log: Logger,
  ) {}

  /** Takes events of one topic. It throws only in an outage, and must then be given the same events again. */
  async dispatch(events: Envelope[], pauses = RETRY_PAUSES_MS): Promise<void> {
    const [first] = events;
    const handler = first && this.server.getHandlerByPattern(first.topic);
    if (!handler) return;
    try {
      await inSpans('consumer', events, (traced) =>
        lastValueFrom(this.server.transformToObservable(handler(traced)), { defaultValue: undefined }),
      );
    } catch (error) {
      if (isOutage(error)) throw error;
      if (events.length > 1) return this.dispatchHalves(events);
      if (error instanceof Gone) return;
      if (pauses.length === 0) return this.setAside({ ...first, value: JSON.stringify(first.data) }, error);
      await setTimeout(pauses[0]);
      return this.dispatch(events, pauses.slice(1));
    }
  }

  async setAside(
    { topic, value, trace }: Pick<DeadLetter, 'topic' | 'value' | 'trace'>,
    error: unknown,
  ): Promise<void> {
    const { name, code } = Object(error) as { name?: string; code?: string };
    const cause = [name ?? 'Error', code].filter(Boolean).join(' ');
    const id = randomUUID();
    await this.deadLetters.add({ id, at: new Date().toISOString(), service: this.service, topic, value, trace, cause });
    this.deadLettered++;
    this.log.error({ err: error, id, topic, trace }, 'An event was set aside. See `keely dead-letters list`');
  }

  /** Finds the bad event in a few calls, and keeps the others' order. */
  private async dispatchHalves(events: Envelope[]): Promise<void> {
    const middle = events.length >> 1;
    await this.dispatch(events.slice(0, middle));
    await this.dispatch(events.slice(middle));
  }
}
