import { provideSettings } from '@keely/runtime';
import { Module } from '@nestjs/common';
import { ErasureController } from './erasure/erasure.controller.js';
import { Purge } from './erasure/purge.js';
import { EventsController } from './events/events.controller.js';
import { DeliveryCounter } from './hooks/delivery-counter.js';
import { DeliveryWriter } from './hooks/delivery-writer.js';
import { HookCache } from './hooks/hook-cache.js';
import { HookSettings } from './hooks/hook.settings.js';
import { Receiver } from './hooks/receiver.js';
import { TestDeliveryController } from './hooks/test-delivery.controller.js';
import { FiringsController } from './ledger/firings.controller.js';
import { Ledger } from './ledger/ledger.js';
import { RefusalLog } from './refusals/refusal-log.js';
import { RefusalsController } from './refusals/refusals.controller.js';
import { Scheduler } from './schedules/scheduler.js';
import { SecretStore } from './triggers/secret-store.js';
import { TriggersController } from './triggers/triggers.controller.js';
import { TriggersService } from './triggers/triggers.service.js';

@Module({
  controllers: [
    TriggersController,
    TestDeliveryController,
    FiringsController,
    RefusalsController,
    EventsController,
    ErasureController,
  ],
  providers: [
    provideSettings(HookSettings),
    TriggersService,
    SecretStore,
    HookCache,
    Receiver,
    DeliveryCounter,
    DeliveryWriter,
    Ledger,
    RefusalLog,
    Scheduler,
    Purge,
  ],
})
export class TriggersIngestModule {}
