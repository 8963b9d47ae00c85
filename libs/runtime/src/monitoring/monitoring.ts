import type { Database } from '@keely/database';
import type { EventServer } from '@keely/messaging';
import type { ServiceName } from '@keely/scopes';
import { IsOptional } from 'class-validator';
import type { FastifyInstance } from 'fastify';
import type { Logger } from '../log.js';
import { readSettings, TextSetting, UrlSetting, WholeSetting } from '../settings/read-settings.js';
import type { SharedState } from '../shared-state/shared-state.js';
import { serveMetrics } from './metrics.js';
import { logRequests } from './request-log.js';
import { exportTraces } from './traces.js';

class MonitoringSettings {
  @IsOptional() @WholeSetting(1, 65535) METRICS_PORT?: number;
  @TextSetting() METRICS_HOST = '127.0.0.1';
  @UrlSetting(['http', 'https'], { optional: true }) OTEL_EXPORTER_OTLP_ENDPOINT?: string;
  @TextSetting({ optional: true }) OTEL_SERVICE_NAME?: string;
}

/** The parts of one service that can be observed. */
export interface Watched {
  name: ServiceName;
  http: FastifyInstance;
  database: Database;
  events: EventServer;
  sharedState: SharedState;
  log: Logger;
}

export interface Monitoring {
  /** Call it before the service adds any route. */
  watch(service: Watched): void;
  close(): Promise<void>;
}

/** Starts what the settings ask for. What they do not ask for is not loaded, and adds nothing to a request. */
export async function startMonitoring(program: string, log: Logger): Promise<Monitoring> {
  const settings = readSettings(MonitoringSettings);
  const parts: Monitoring[] = [];
  if (settings.OTEL_EXPORTER_OTLP_ENDPOINT) parts.push(await exportTraces(settings.OTEL_SERVICE_NAME ?? program, log));
  if (settings.METRICS_PORT) parts.push(await serveMetrics(settings.METRICS_PORT, settings.METRICS_HOST));
  return {
    watch(service) {
      for (const part of parts) part.watch(service);
      if (log.isLevelEnabled('debug')) logRequests(service);
    },
    close: async () => void (await Promise.all(parts.map((part) => part.close()))),
  };
}
