import { isOutage, tracing } from '@keely/contracts';
import { Gone, type Database, type Tx } from '@keely/database';
import type { Logger } from 'pino';
import { LeaseLost, type Job, type JobHandler, type NewJob } from './job.js';
import { JobQueries, type ClaimedJob } from './jobs.queries.js';
import { backoffMs, Loop } from './loop.js';

interface Worker {
  handler: JobHandler<never>;
  free: number;
  /** Kept back, so that one tenant's slow jobs never take every worker. */
  reserved: number;
}

const POLL_MS = 1000;
const DRAIN_MS = 10_000;

/** The one mechanism for background work: a due time, a fenced lease, and backoff. A job runs at least once. */
export class Jobs {
  private readonly queries: JobQueries;
  private readonly workers = new Map<string, Worker>();
  private readonly recurring: string[] = [];
  private readonly running = new Map<ClaimedJob, { abort: AbortController; done: Promise<void> }>();
  /** Kinds that this process knows to be worth a claim, so that it need not ask first. */
  private readonly hinted = new Set<string>();
  private polledAt = 0;
  private readonly claims: Loop;
  private readonly renewals: Loop;

  constructor(
    private readonly database: Database,
    private readonly log: Logger,
    leaseMs: number,
  ) {
    this.queries = new JobQueries(database.schema, leaseMs);
    const warn = (err: unknown): void => log.warn({ err }, 'Jobs could not be claimed or renewed');
    this.claims = new Loop(() => this.claim(), POLL_MS, warn);
    this.renewals = new Loop(() => this.renew(), leaseMs / 4, warn);
  }

  /** Queues jobs, if and when `tx` commits. */
  async add<Data>(tx: Tx, kind: string, ...jobs: NewJob<Data>[]): Promise<void> {
    if (jobs.length === 0) return;
    await this.queries.add(tx, kind, jobs);
    tx.onCommit.push(() => this.wake(kind));
  }

  /** Changes the limit for the jobs that a lane already holds. */
  async limitLane(tx: Tx, kind: string, lane: string, limit: number): Promise<void> {
    await this.queries.limitLane(tx, kind, lane, limit);
    tx.onCommit.push(() => this.wake(kind));
  }

  /** Drops all of a tenant's jobs. Those under way lose their leases. */
  drop(tx: Tx, tenant: string): Promise<void> {
    return this.queries.removeTenant(tx, tenant);
  }

  /** Call it while the service's modules are set up. `concurrency` is for this process. */
  handle<Data>(kind: string, concurrency: number, handler: JobHandler<Data>): void {
    this.workers.set(kind, { handler, free: concurrency, reserved: Math.floor(concurrency / 4) });
  }

  /** Runs `work` on one replica, `pauseMs` after it last ended. */
  every(kind: string, pauseMs: number, work: (job: Job<unknown>) => Promise<unknown>): void {
    this.recurring.push(kind);
    this.handle(kind, 1, async (job) => {
      await work(job);
      return { againInMs: pauseMs };
    });
  }

  async start(): Promise<void> {
    for (const kind of this.recurring) await this.database.system((tx) => this.queries.ensureRecurring(tx, kind));
    this.claims.start();
    this.renewals.start();
  }

  /** Takes no new job, gives those under way a while to end, then hands them back. */
  async stop(): Promise<void> {
    await this.claims.stop();
    const running = [...this.running.values()];
    const timer = setTimeout(() => running.forEach(({ abort }) => abort.abort()), DRAIN_MS);
    await Promise.all(running.map(({ done }) => done));
    clearTimeout(timer);
    await this.renewals.stop();
  }

  private wake(kind: string): void {
    this.hinted.add(kind);
    this.claims.wake();
  }

  private async claim(): Promise<boolean> {
    if (this.workers.size > 0 && performance.now() - this.polledAt >= POLL_MS * 0.9) {
      const due = await this.database.system((tx) => this.queries.dueKinds(tx, [...this.workers.keys()]));
      for (const kind of due) this.hinted.add(kind);
      this.polledAt = performance.now();
    }
    for (const [kind, worker] of this.workers) {
      if (!this.hinted.delete(kind) || worker.free === 0) continue;
      const jobs = await this.database.system((tx) => this.queries.claim(tx, kind, worker.free, worker.reserved));
      for (const claimed of jobs) {
        const abort = new AbortController();
        worker.free--;
        const done = this.run(kind, worker, claimed, abort.signal).finally(() => {
          worker.free++;
          this.running.delete(claimed);
          this.wake(kind);
        });
        this.running.set(claimed, { abort, done });
      }
    }
    return false;
  }

  private async renew(): Promise<boolean> {
    const leases = [...this.running.keys()];
    if (leases.length === 0) return false;
    const held = new Set(await this.database.system((tx) => this.queries.renew(tx, leases)));
    for (const lease of leases) if (!held.has(lease.id)) this.running.get(lease)?.abort.abort(new LeaseLost());
    return false;
  }

  private async run(kind: string, { handler }: Worker, claimed: ClaimedJob, signal: AbortSignal): Promise<void> {
    let finished = false;
    // A recurring job keeps one trace for ever, which would grow without end.
    const span = this.recurring.includes(kind) ? undefined : tracing.start?.(`job ${kind}`, 'consumer', claimed.trace);
    const job: Job<never> = {
      data: claimed.data as never,
      trace: span?.trace ?? claimed.trace,
      attempt: claimed.fence,
      failures: claimed.failures,
      signal,
      fence: async (tx) => {
        if (!(await this.queries.holds(tx, claimed))) throw new LeaseLost();
      },
      finish: async (tx) => {
        if (!(await this.queries.remove(tx, claimed))) throw new LeaseLost();
        tx.onCommit.push(() => (finished = true));
      },
    };
    let againInMs: number | undefined;
    let failures = 0;
    try {
      againInMs = (await handler(job))?.againInMs;
      span?.end();
    } catch (error) {
      span?.end(true);
      if (error instanceof LeaseLost) return;
      failures = claimed.failures;
      if (signal.aborted) againInMs = 0;
      else if (!(error instanceof Gone)) {
        this.log.warn({ err: error, kind, trace: claimed.trace }, 'A job failed and will be tried again');
        againInMs = isOutage(error) ? backoffMs(claimed.fence, 5000) : backoffMs(++failures, 600_000);
      }
    }
    if (!finished) await this.settle(kind, claimed, againInMs, failures);
  }

  private async settle(
    kind: string,
    claimed: ClaimedJob,
    againInMs: number | undefined,
    failures: number,
  ): Promise<void> {
    try {
      await this.database.system<unknown>((tx) =>
        againInMs === undefined
          ? this.queries.remove(tx, claimed)
          : this.queries.postpone(tx, claimed, againInMs, failures),
      );
      if (againInMs !== undefined && againInMs < POLL_MS) setTimeout(() => this.wake(kind), againInMs + 1).unref();
    } catch (err) {
      this.log.warn({ err, kind }, 'A job’s outcome could not be stored, so it runs again when its lease ends');
    }
  }
}
