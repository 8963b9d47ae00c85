import { createRequire } from 'node:module';
import type * as KafkaJs from 'kafkajs';

interface RequestQueue {
  pending: unknown[];
  scheduleCheckPendingRequests(): void;
}

const require = createRequire(import.meta.url);
let loaded: typeof KafkaJs | undefined;

/** kafkajs 2.2.4 checks an empty queue every millisecond, which costs 5% of a core for each idle connection. */
function stopIdleSpinning(): void {
  const { prototype } = require('kafkajs/src/network/requestQueue') as { prototype: RequestQueue };
  const schedule = prototype.scheduleCheckPendingRequests;
  prototype.scheduleCheckPendingRequests = function (this: RequestQueue) {
    if (this.pending.length > 0) schedule.call(this);
  };
}

/** Loaded on first use, so that an embedded Keely never pays for it. */
export function kafkajs(): typeof KafkaJs {
  if (!loaded) stopIdleSpinning();
  return (loaded ??= require('kafkajs') as typeof KafkaJs);
}
