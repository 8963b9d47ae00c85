import type { Certificate } from './certificate.js';

export interface ServerOptions {
  /** It may make files and folders here, under its own name. */
  folder: string;
  password: string;
  /** With one, the server takes only TLS connections. */
  certificate?: Certificate;
}

/** PostgreSQL, Redis or Kafka, as a test sees it. */
export interface Server {
  readonly pid: number | undefined;
  /** Resolves once it takes connections again, on the same data and port. */
  start(): Promise<void>;
  /** `kill -9`, unless another signal is given. */
  kill(signal?: NodeJS.Signals): Promise<void>;
}
