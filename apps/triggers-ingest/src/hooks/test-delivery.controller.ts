import { randomUUID } from 'node:crypto';
import { Database } from '@keely/database';
import { Caller, IdParam, Only } from '@keely/runtime';
import { signatureHeader } from '@keely/signatures';
import { Body, Controller, HttpCode, Post } from '@nestjs/common';
import { SecretStore } from '../triggers/secret-store.js';
import { checkIsWebhook } from '../triggers/trigger.rules.js';
import { findTrigger } from '../triggers/triggers.queries.js';
import { Receipt, TestDelivery } from './delivery.dto.js';
import { Receiver } from './receiver.js';

@Controller('v1/triggers/:id/test')
@Only('app')
export class TestDeliveryController {
  constructor(
    private readonly database: Database,
    private readonly secrets: SecretStore,
    private readonly receiver: Receiver,
  ) {}

  /**
   * Sign a delivery with the webhook's current secret, and send it. The run is a real one.
   * @throws {409} `trigger_disabled`: the trigger is off.
   */
  @Post()
  @HttpCode(202)
  async send(@Caller() caller: Caller, @IdParam('trigger') id: string, @Body() test: TestDelivery): Promise<Receipt> {
    const secret = await this.database.as(caller, async (tx) => {
      checkIsWebhook(await findTrigger(tx, id));
      return this.secrets.current(tx, id);
    });
    const { deliveryId = `test-${randomUUID()}`, contentType } = test;
    const body = Buffer.from(test.body);
    const signature = signatureHeader({ secret, deliveryId, body, now: Date.now() });
    const hook = await this.receiver.find(id);
    return this.receiver.receive(hook, { deliveryId, signature, body, contentType, trace: caller.trace });
  }
}
