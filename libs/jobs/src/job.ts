import type { Tx } from '@keely/database';

export interface NewJob<Data> {
  /** Ids only. */
  data: Data;
  /** Whose work it is: a person's or an app's id. */
  tenant: string;
  /** Defaults to the tenant. */
  lane?: string;
  /** How many of the lane's jobs may run at once. The default, 1, keeps their order. */
  laneLimit?: number;
  dueAt?: Date;
  /** Defaults to the transaction's. */
  trace?: string;
}

export interface Job<Data> {
  data: Data;
  trace: string;
  /** How many times it has been claimed, this time included. It grows on crashes too. */
  attempt: number;
  /** How many times its handler has thrown, outages aside. */
  failures: number;
  /** Aborts when the lease is lost or the service is stopping. The job then stays for another worker. */
  signal: AbortSignal;
  /** Call it in every transaction that writes the job's results. Throws `LeaseLost` if another worker took over. */
  fence(tx: Tx): Promise<void>;
  /** Like `fence`, and ends the job in that same transaction. */
  finish(tx: Tx): Promise<void>;
}

/** Returning ends the job, unless it asks to run again. Throwing retries it with backoff. */
export type JobHandler<Data> = (job: Job<Data>) => Promise<void | { againInMs: number }>;

export class LeaseLost extends Error {
  override readonly name = 'LeaseLost';
}
