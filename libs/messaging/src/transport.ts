import type { Envelope } from '@keely/contracts';
import type { ServiceName } from '@keely/scopes';
import type { CustomTransportStrategy } from '@nestjs/microservices';

/** Carries events between services, at least once each and in order for each key. */
export interface EventTransport {
  /** Resolves once the events can no longer be lost. */
  publish(events: Envelope[]): Promise<void>;
  /** The Nest transport that feeds a service's `@OnEvents` handlers. */
  serverFor(service: ServiceName): CustomTransportStrategy;
  /** Whether this process is consuming. */
  isReady(): boolean;
  close(): Promise<void>;
}
