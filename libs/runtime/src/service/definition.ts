import type { Migrations } from '@keely/database';
import type { EventTransport } from '@keely/messaging';
import type { ServiceName } from '@keely/scopes';
import type { Type } from '@nestjs/common';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyServerOptions } from 'fastify';
import type pg from 'pg';
import type { Logger } from '../log.js';
import type { Monitoring } from '../monitoring/monitoring.js';
import type { Secrets } from '../secrets.js';
import type { Settings } from '../settings/settings.js';
import type { SharedState } from '../shared-state/shared-state.js';

export interface ServiceDefinition {
  name: ServiceName;
  module: Type;
  entities: Type[];
  migrations: Migrations;
  httpOptions?(): FastifyServerOptions;
  /** Adds Fastify plugins, hooks and raw routes, before Nest adds its own routes. */
  prepare?(app: NestFastifyApplication): void | Promise<void>;
}

/** What differs between the embedded and the cluster way of running. Features never learn which they got. */
export interface Platform {
  settings: Settings;
  secrets: Secrets;
  log: Logger;
  pool: pg.Pool;
  events: EventTransport;
  sharedState: SharedState;
  monitoring: Monitoring;
  /** None while the service is not listening yet. */
  addressesOf(service: ServiceName): string[];
}
