import { setImmediate } from 'node:timers/promises';
import { ApiError, unavailable } from '@keely/contracts';

export interface Bounds {
  /** The most items that may wait or be under way. */
  items: number;
  bytes?: number;
  /** A flush that takes longer counts as an outage until it ends. */
  flushMs: number;
}

interface Waiting<Item, Result> {
  item: Item;
  bytes: number;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

const GROUP_ITEMS = 1000;
const GROUP_BYTES = 4 * 1024 * 1024;

const overloaded = (): ApiError =>
  new ApiError(503, 'unavailable', 'Too many deliveries are waiting. Send it again.', {}, { 'retry-after': '1' });

/**
 * Whatever arrives during one flush goes into the next, so a round trip is shared by many requests and an idle server
 * adds no delay. An item is never served by a flush that began before it was added.
 */
export class GroupQueue<Item, Result> {
  private readonly queue: Waiting<Item, Result>[] = [];
  private readonly held = { items: 0, bytes: 0 };
  private state: 'idle' | 'flushing' | 'stuck' = 'idle';

  constructor(
    /** Returns one result for each item, in their order. */
    private readonly flush: (items: Item[]) => Promise<Result[]>,
    private readonly bounds: Bounds,
  ) {}

  add(item: Item, bytes = 0): Promise<Result> {
    if (this.state === 'stuck') return Promise.reject(unavailable('The database'));
    if (this.held.items >= this.bounds.items || this.held.bytes + bytes > (this.bounds.bytes ?? Infinity)) {
      return Promise.reject(overloaded());
    }
    this.held.items++;
    this.held.bytes += bytes;
    return new Promise((resolve, reject) => {
      this.queue.push({ item, bytes, resolve, reject });
      if (this.state === 'idle') void this.drain();
    });
  }

  private async drain(): Promise<void> {
    this.state = 'flushing';
    // Lets in the other requests that this turn of the event loop has read.
    await setImmediate();
    while (this.queue.length > 0) await this.serve(this.takeGroup());
    this.state = 'idle';
  }

  private takeGroup(): Waiting<Item, Result>[] {
    let bytes = 0;
    const last = this.queue.findIndex(
      (each, index) => (bytes += each.bytes) >= GROUP_BYTES || index + 1 === GROUP_ITEMS,
    );
    return this.queue.splice(0, last < 0 ? this.queue.length : last + 1);
  }

  private async serve(group: Waiting<Item, Result>[]): Promise<void> {
    const timer = setTimeout(() => {
      this.state = 'stuck';
      const behind = this.queue.splice(0);
      this.release(behind);
      for (const { reject } of [...group, ...behind]) reject(unavailable('The database'));
    }, this.bounds.flushMs);
    try {
      const results = await this.flush(group.map(({ item }) => item));
      group.forEach(({ resolve }, index) => resolve(results[index]!));
    } catch (error) {
      for (const { reject } of group) reject(error);
    } finally {
      clearTimeout(timer);
      this.release(group);
    }
  }

  private release(served: Waiting<Item, Result>[]): void {
    this.held.items -= served.length;
    for (const { bytes } of served) this.held.bytes -= bytes;
  }
}
