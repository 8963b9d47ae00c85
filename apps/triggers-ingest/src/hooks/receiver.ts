import { ApiError, found } from '@keely/contracts';
import { isDeliveryId, verify } from '@keely/signatures';
import { Injectable } from '@nestjs/common';
import type { Count } from '../groups/group-counter.js';
import { RefusalLog } from '../refusals/refusal-log.js';
import { SecretStore } from '../triggers/secret-store.js';
import { DeliveryCounter } from './delivery-counter.js';
import { DeliveryWriter } from './delivery-writer.js';
import type { Receipt } from './delivery.dto.js';
import { HookCache } from './hook-cache.js';
import { badDeliveryId, badSignature, bodyTooLarge, disabled, overLimit, signatureMissing } from './hook.errors.js';
import type { Hook } from './hooks.queries.js';
import { personFrom } from './person-from.js';

export const MOST_BODY_BYTES = 1024 * 1024;

export interface Delivery {
  deliveryId: string | undefined;
  signature: string | undefined;
  contentType: string | undefined;
  trace: string | undefined;
  /** Undefined if it is over the limit. */
  body: Buffer | undefined;
  /** Kept from the first attempt, so that a stale cache does not count a request twice. */
  count?: Count;
}

@Injectable()
export class Receiver {
  constructor(
    private readonly hooks: HookCache,
    private readonly secrets: SecretStore,
    private readonly counter: DeliveryCounter,
    private readonly writer: DeliveryWriter,
    private readonly refusals: RefusalLog,
  ) {}

  /** Comes first, so that no body is read for a trigger that does not exist. */
  async find(triggerId: string): Promise<Hook> {
    return found(await this.hooks.get(triggerId.toLowerCase()), 'webhook trigger');
  }

  /**
   * The cache never has the last word. The ledger checks the revision before it accepts, and the trigger is read again
   * before a refusal, so a rotation holds at the next request on a replica that never heard of it.
   */
  async receive(hook: Hook, delivery: Delivery): Promise<Receipt> {
    const outcome = await this.attempt(hook, delivery);
    if (outcome !== 'stale' && !(outcome instanceof ApiError)) return outcome;
    const current = found(await this.hooks.reread(hook.id), 'webhook trigger');
    if (outcome === 'stale' || current.revision !== hook.revision) return this.receive(current, delivery);
    await this.refusals.record(hook, delivery.deliveryId, outcome);
    throw outcome;
  }

  private async attempt(hook: Hook, delivery: Delivery): Promise<Receipt | ApiError | 'stale'> {
    const { deliveryId, signature, body, contentType, trace } = delivery;
    if (!body) return bodyTooLarge();
    if (!signature) return signatureMissing();
    if (!isDeliveryId(deliveryId)) return badDeliveryId();

    const now = Date.now();
    const secrets = hook.secrets
      .filter(({ expiresAt }) => expiresAt === null || expiresAt > now)
      .map((secret) => this.secrets.open(hook.id, secret));
    const verdict = verify(
      { header: signature, deliveryId, body },
      { id: hook.id, secrets, acceptV1: hook.acceptV1 },
      now,
    );
    if (!verdict.ok) return badSignature(verdict, body.length, now);

    const { allowed, resetSeconds } = (delivery.count ??= await this.counter.add(hook.id, body.length));
    if (!allowed) return overLimit(this.counter.limit, resetSeconds);
    if (!hook.enabled || hook.suspended) return disabled(hook.suspended);

    const person = hook.personFrom ? personFrom(body, hook.personFrom, contentType) : hook.person;
    const stored = await this.writer.write({
      trigger: hook,
      deliveryId,
      signature: verdict,
      payload: body,
      contentType,
      person,
      trace,
    });
    return stored === 'stale' ? stored : { runId: stored.runId, deliveryId, duplicate: stored.duplicate };
  }
}
