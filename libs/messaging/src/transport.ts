import type { Envelope } from '@keely/contracts';
import type { ServiceName } from '@keely/scopes';
import type { CustomTransportStrategy } from '@nestjs/microservices';

export interface ConsumerStatus {
  connected: boolean;
  /** How many events this process has set aside since it started. */
  deadLettered: number;
  /** For each topic, the events that no replica has handled yet. Empty where that cannot be known. */
  lag: Record<string, number>;
}

/** The Nest transport that feeds a service's `@OnEvents` handlers. */
export interface EventServer extends CustomTransportStrategy {
  report(): Promise<ConsumerStatus>;
}

/** Carries events between services, at least once each and in order for each key. */
export interface EventTransport {
  /** Resolves once the events can no longer be lost. */
  publish(events: Envelope[]): Promise<void>;
  serverFor(service: ServiceName): EventServer;
  close(): Promise<void>;
}
