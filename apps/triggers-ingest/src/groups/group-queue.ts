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
  private flushing = 0;
  private stuck = 0;

  constructor(
    /** Returns one result for each item, in their order. */
    private readonly flush: (items: Item[]) => Promise<Result[]>,
    private readonly bounds: Bounds,
    /** So many items leave at once, even beside one other flush. Otherwise a busy sender and receiver take turns to wait. */
    private readonly overlapFrom = Infinity,
  ) {}

  add(item: Item, bytes = 0): Promise<Result> {
    if (this.stuck > 0) return Promise.reject(unavailable('The database'));
    if (this.held.items >= this.bounds.items || this.held.bytes + bytes > (this.bounds.bytes ?? Infinity)) {
      return Promise.reject(overloaded());
    }
    this.held.items++;
    this.held.bytes += bytes;
    return new Promise((resolve, reject) => {
      this.queue.push({ item, bytes, resolve, reject });
      // The first lets in the other requests that this turn of the event loop has read.
      if (this.queue.length === 1 && this.flushing === 0) setImmediate(() => this.flushIfDue());
      else if (this.queue.length >= this.overlapFrom) this.flushIfDue();
    });
  }

  private flushIfDue(): void {
    const enough = this.flushing === 0 ? 1 : this.overlapFrom;
    if (this.flushing < 2 && this.queue.length >= enough) void this.serve(this.takeGroup());
  }

  private takeGroup(): Waiting<Item, Result>[] {
    let bytes = 0;
    const last = this.queue.findIndex(
      (each, index) => (bytes += each.bytes) >= GROUP_BYTES || index + 1 === GROUP_ITEMS,
    );
    return this.queue.splice(0, last < 0 ? this.queue.length : last + 1);
  }

  private async serve(group: Waiting<Item, Result>[]): Promise<void> {
    let late = false;
    this.flushing++;
    const timer = setTimeout(() => {
      late = true;
      this.stuck++;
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
      if (late) this.stuck--;
      this.flushing--;
      this.flushIfDue();
    }
  }

  private release(served: Waiting<Item, Result>[]): void {
    this.held.items -= served.length;
    for (const { bytes } of served) this.held.bytes -= bytes;
  }
}
