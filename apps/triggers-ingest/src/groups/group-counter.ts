import type { Limiter } from '@keely/runtime';
import { LRUCache } from 'lru-cache';
import { GroupQueue, type Bounds } from './group-queue.js';

export interface Count {
  allowed: boolean;
  resetSeconds: number;
}

/** Uses that were counted, and that this replica has yet to hand out. */
interface Stock {
  left: number;
  resetSeconds: number;
}

function take(stock: Stock): Count {
  const allowed = stock.left > 0;
  if (allowed) stock.left--;
  return { allowed, resetSeconds: stock.resetSeconds };
}

/** A rate limit that makes at most one call to Redis for each key in a group, not one for each request. */
export class GroupCounter {
  private readonly queue: GroupQueue<string, Count>;
  private readonly stocks = new LRUCache<string, Stock>({ max: 10_000, ttlResolution: 0 });

  constructor(
    private readonly limiter: Limiter,
    bounds: Bounds,
    /** How many uses each call counts in advance, which other replicas then cannot have. */
    private readonly ahead = 0,
  ) {
    this.queue = new GroupQueue((keys) => this.count(keys), bounds);
  }

  async add(key: string, bytes?: number): Promise<Count> {
    const stock = this.stocks.get(key);
    return stock?.left ? take(stock) : this.queue.add(key, bytes);
  }

  private async count(keys: string[]): Promise<Count[]> {
    const uses = new Map<string, number>();
    for (const key of keys) uses.set(key, (uses.get(key) ?? 0) + 1);
    const stocks = new Map(
      await Promise.all([...uses].map(async ([key, times]) => [key, await this.stockFor(key, times)] as const)),
    );
    const counts = keys.map((key) => take(stocks.get(key)!));
    // What is left lapses with its window.
    for (const [key, stock] of stocks) this.stocks.set(key, stock, { ttl: stock.resetSeconds * 1000 });
    return counts;
  }

  /** Takes the key's stock off the shelf, so that later requests cannot use what this group needs. */
  private async stockFor(key: string, times: number): Promise<Stock> {
    const left = this.stocks.get(key)?.left ?? 0;
    this.stocks.delete(key);
    const { granted, resetSeconds } = await this.limiter.consume(key, Math.max(1, times + this.ahead - left));
    return { left: left + granted, resetSeconds };
  }
}
