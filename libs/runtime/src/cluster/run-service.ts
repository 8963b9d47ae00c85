import { setTimeout } from 'node:timers/promises';
import { KafkaTransport } from '@keely/messaging';
import { roleOf } from '@keely/scopes';
import { createLog } from '../log.js';
import { startMonitoring } from '../monitoring/monitoring.js';
import { Secrets } from '../secrets.js';
import type { ServiceDefinition } from '../service/definition.js';
import { runProgram, stopOnSignal } from '../service/process.js';
import { Service } from '../service/service.js';
import { readSettings } from '../settings/read-settings.js';
import { Settings } from '../settings/settings.js';
import { RedisState } from '../shared-state/redis-state.js';
import { ClusterSettings } from './cluster.settings.js';
import { connectDatabase } from './connect-database.js';
import { readKafkaOptions } from './kafka.settings.js';

async function start(definition: ServiceDefinition): Promise<void> {
  const settings = readSettings(Settings);
  const cluster = readSettings(ClusterSettings);
  const log = createLog(settings.LOG_LEVEL);
  const ownLog = log.child({ service: definition.name });
  const events = new KafkaTransport(readKafkaOptions(), log);
  const monitoring = await startMonitoring(`keely-${definition.name}`, ownLog);
  const sharedState = new RedisState(cluster.REDIS_URL, cluster.REDIS_PREFIX, ownLog);
  const role = roleOf(definition.name, 'caller');
  const pool = await connectDatabase(cluster.DATABASE_URL, cluster.DATABASE_POOL_SIZE, role);

  const service = await Service.create(definition, {
    settings,
    secrets: new Secrets(cluster.KEELY_SECRET, settings.KEELY_PREVIOUS_SECRET),
    log,
    pool,
    events,
    sharedState,
    monitoring,
    addressesOf: (peer) => cluster.addressesOf(peer),
  });
  const address = await service.listen(settings.PORT, settings.HOST);
  await service.startWork();
  ownLog.info({ address }, 'Ready');

  stopOnSignal(async () => {
    ownLog.info('Draining');
    service.beginDraining();
    // Requests keep coming until whatever routes them has noticed.
    await setTimeout(cluster.DRAIN_SECONDS * 1000);
    await service.stopWork();
    await service.close();
    sharedState.close();
    await Promise.all([events.close(), monitoring.close(), pool.end()]);
  });
}

/** Runs one service as this whole process, on PostgreSQL, Redis and Kafka. */
export function runService(definition: ServiceDefinition): void {
  runProgram(() => start(definition));
}
