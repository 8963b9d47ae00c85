import type { Topic } from '@keely/contracts';
import type { ServiceName } from '@keely/scopes';

/** An event that a service could not handle, set aside so that the ones behind it can go on. */
export interface DeadLetter {
  id: string;
  at: string;
  service: ServiceName;
  topic: Topic;
  /** The event's data, as the text that arrived. */
  value: string;
  trace: string;
  /** The error's type and code. The service's log has its frames, under this letter's id. */
  cause: string;
}

export interface DeadLetters {
  add(letter: DeadLetter): Promise<void>;
  /** Oldest first. */
  list(): Promise<DeadLetter[]>;
  remove(ids: string[]): Promise<void>;
}
