import { SharedState } from '@keely/runtime';
import { Injectable } from '@nestjs/common';
import { GroupCounter } from '../groups/group-counter.js';
import { HookSettings } from './hook.settings.js';

/** Only verified requests are counted here, so nobody without the secret can use up a sender's allowance. */
@Injectable()
export class DeliveryCounter extends GroupCounter {
  readonly limit: number;

  constructor(shared: SharedState, settings: HookSettings) {
    super(shared.limiter('hooks', settings.HOOK_RATE_LIMIT_PER_MINUTE, 60), settings.queueBounds);
    this.limit = settings.HOOK_RATE_LIMIT_PER_MINUTE;
  }
}
