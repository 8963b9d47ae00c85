import { SharedState } from '@keely/runtime';
import { Injectable } from '@nestjs/common';
import { GroupCounter } from '../groups/group-counter.js';
import { HookSettings } from './hook.settings.js';

/** Only verified requests are counted here, so nobody without the secret can use up a sender's allowance. */
@Injectable()
export class DeliveryCounter extends GroupCounter {
  readonly limit: number;

  constructor(shared: SharedState, settings: HookSettings) {
    const limit = settings.HOOK_RATE_LIMIT_PER_MINUTE;
    // Under a limit that is high enough for speed to matter, most deliveries then need not wait for Redis.
    super(shared.limiter('hooks', limit, 60), settings.queueBounds, Math.floor(limit / 1000));
    this.limit = limit;
  }
}
