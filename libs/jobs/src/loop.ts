/**
 * Runs `step` over and over: at once while it finds work, otherwise when woken or after a pause. After a failure it
 * backs off, and a wake-up does not shorten that.
 */
export class Loop {
  private running: Promise<void> | undefined;
  private stopped = false;
  private woken = false;
  private failures = 0;
  private endPause: () => void = () => undefined;

  constructor(
    /** Returns whether there may be more to do right now. */
    private readonly step: () => Promise<boolean>,
    private readonly pauseMs: number,
    private readonly onError: (error: unknown) => void,
  ) {}

  start(): void {
    this.running ??= this.run();
  }

  wake(): void {
    this.woken = true;
    if (this.failures === 0) this.endPause();
  }

  /** Resolves once the step under way has ended. */
  async stop(): Promise<void> {
    this.stopped = true;
    this.endPause();
    await this.running;
  }

  private async run(): Promise<void> {
    while (!this.stopped) {
      this.woken = false;
      try {
        const more = await this.step();
        this.failures = 0;
        if (!more && !this.woken) await this.pause(this.pauseMs);
      } catch (error) {
        this.onError(error);
        await this.pause(backoffMs(++this.failures, 3000));
      }
    }
  }

  private pause(ms: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, this.stopped ? 0 : ms);
      this.endPause = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}

/** Doubles from a quarter of a second, with jitter so that replicas do not retry in step. */
export function backoffMs(failures: number, mostMs: number): number {
  return Math.round(Math.min(mostMs, 125 * 2 ** failures) * (0.75 + Math.random() / 4));
}
