import { isOutage, type ApiError } from '@keely/contracts';
import { Database } from '@keely/database';
import { SharedState } from '@keely/runtime';
import { isDeliveryId } from '@keely/signatures';
import { Injectable } from '@nestjs/common';
import { v7 } from 'uuid';
import { GroupCounter } from '../groups/group-counter.js';
import { GroupQueue } from '../groups/group-queue.js';
import { HookSettings } from '../hooks/hook.settings.js';
import { addRefusals, type NewRefusal } from './refusals.queries.js';

const STORED_PER_MINUTE = 60;

/** Failed requests have this counter of their own. It limits what is stored, and never changes an answer. */
@Injectable()
export class RefusalLog {
  private readonly counter: GroupCounter;
  private readonly writes: GroupQueue<NewRefusal, void>;

  constructor(database: Database, shared: SharedState, { queueBounds }: HookSettings) {
    this.counter = new GroupCounter(shared.limiter('hook-refusals', STORED_PER_MINUTE, 60), queueBounds);
    this.writes = new GroupQueue(async (refusals) => {
      await database.system((tx) => addRefusals(tx, refusals));
      return refusals.map(() => undefined);
    }, queueBounds);
  }

  async record(trigger: { id: string }, deliveryId: string | undefined, refusal: ApiError): Promise<void> {
    const { status, code, message } = refusal;
    try {
      // Counted by cause, so that a flood of one kind does not keep another from being stored.
      if (!(await this.counter.add(`${trigger.id}:${code}`)).allowed) return;
      await this.writes.add({
        id: v7(),
        triggerId: trigger.id,
        receivedAt: new Date(Date.now()).toISOString(),
        deliveryId: isDeliveryId(deliveryId) ? deliveryId : null,
        status,
        error: code,
        message,
      });
    } catch (error) {
      // The sender is better served by the refusal than by news that it could not be stored.
      if (!isOutage(error)) throw error;
    }
  }
}
