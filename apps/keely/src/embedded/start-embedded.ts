import { InProcessTransport } from '@keely/messaging';
import {
  createLog,
  MemoryState,
  Service,
  StartError,
  startMonitoring,
  type Platform,
  type Settings,
} from '@keely/runtime';
import type { ServiceName } from '@keely/scopes';
import type { INestApplication } from '@nestjs/common';
import { DEFINITIONS } from '../services.js';
import { serveControl } from './control.js';
import { DataFolder } from './data-folder.js';
import { openEmbedded } from './open-embedded.js';
import { upkeep } from './upkeep.js';

export interface Embedded {
  folder: DataFolder;
  /** Where this process can reach its own gateway, whatever the public address is. */
  gatewayUrl: string;
  gateway: INestApplication;
  stop(): Promise<void>;
}

/** All five services in this process. Only the gateway takes `PORT`; the others listen on loopback ports of their own. */
export async function startEmbedded(settings: Settings): Promise<Embedded> {
  const folder = new DataFolder();
  if (!folder.tryLock()) {
    throw new StartError(`Another Keely is already running on ${folder.root}. Stop it, or set another KEELY_DATA_DIR.`);
  }
  const log = createLog(settings.LOG_LEVEL);
  const monitoring = await startMonitoring('keely', log);
  const installation = await openEmbedded(folder, settings);
  const addresses = new Map<ServiceName, string>();
  const platform: Platform = {
    settings,
    secrets: installation.secrets,
    log,
    pool: installation.admin,
    events: new InProcessTransport(installation.deadLetters, log),
    sharedState: new MemoryState(),
    monitoring,
    addressesOf: (service) => (addresses.has(service) ? [addresses.get(service)!] : []),
  };

  const services = new Map<ServiceName, Service>();
  for (const definition of DEFINITIONS) services.set(definition.name, await Service.create(definition, platform));
  // The gateway is first in the list: it opens last and closes first.
  for (const [name, service] of [...services].reverse()) {
    addresses.set(
      name,
      await (name === 'gateway' ? service.listen(settings.PORT, settings.HOST) : service.listen(0, '127.0.0.1')),
    );
  }
  const control = await serveControl(folder, installation);
  await Promise.all([...services.values()].map((service) => service.startWork()));
  const tidying = upkeep(installation.admin, log);
  tidying.start();

  return {
    folder,
    gatewayUrl: addresses.get('gateway')!,
    gateway: services.get('gateway')!.app,
    async stop() {
      for (const service of services.values()) service.beginDraining();
      await Promise.all([...services.values()].map((service) => service.stopWork()));
      for (const service of services.values()) await service.close();
      await Promise.all([control.close(), tidying.stop(), monitoring.close()]);
      await installation.close();
    },
  };
}
