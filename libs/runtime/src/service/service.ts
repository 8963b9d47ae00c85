import 'reflect-metadata';
import { checkAtStart, Database, openDataSource } from '@keely/database';
import { Jobs } from '@keely/jobs';
import { Outbox } from '@keely/messaging';
import { Module, type DynamicModule, type ValueProvider } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { AccessGuard } from '../http/access.guard.js';
import { createHttpServer } from '../http/create-http-server.js';
import { endKeepAlive, finishRequests } from '../http/drain.js';
import { ErrorFilter } from '../http/error.filter.js';
import { RequestValidation } from '../http/validation.js';
import { LOG, nestLogger } from '../log.js';
import { Peers } from '../peers.js';
import { Secrets, WRONG_SECRET } from '../secrets.js';
import { StartError } from '../settings/read-settings.js';
import { Settings } from '../settings/settings.js';
import { SharedState } from '../shared-state/shared-state.js';
import type { Platform, ServiceDefinition } from './definition.js';
import { ProbesController, Readiness } from './probes.controller.js';

@Module({ controllers: [ProbesController] })
class RuntimeModule {}

/**
 * One Nest app. Its features can inject `Database`, `Outbox`, `Jobs`, `Peers`, `Secrets`, `SharedState`, `Settings`
 * and `LOG`. Starting and stopping come in two steps each, so that several services in one process can all listen
 * before any works, and all stop working before any stops listening.
 */
export class Service {
  private constructor(readonly app: NestFastifyApplication) {}

  static async create(definition: ServiceDefinition, platform: Platform): Promise<Service> {
    const { name, entities, migrations } = definition;
    const { settings, secrets, events, sharedState } = platform;
    const log = platform.log.child({ service: name });
    const database = new Database(await openDataSource(platform.pool, { entities }), name);
    await checkAtStart(database, migrations).catch((error: Error) => {
      throw new StartError(error.message);
    });

    if (!(await database.system((tx) => tx.run('SELECT WHERE consent.use_secrets($1)', [secrets.keyIds])))) {
      throw new StartError(WRONG_SECRET);
    }

    const serviceTokens = secrets.deriveAll('service token').map((key) => key.toString('base64url'));
    const peers = new Peers(platform.addressesOf, serviceTokens[0]!);
    const readiness = new Readiness(() => database.system(async () => undefined));
    const providers: ValueProvider[] = [
      { provide: Database, useValue: database },
      { provide: Outbox, useValue: new Outbox(database, events, log) },
      { provide: Jobs, useValue: new Jobs(database, log, settings.JOB_LEASE_SECONDS * 1000) },
      { provide: Peers, useValue: peers },
      { provide: Secrets, useValue: secrets },
      { provide: SharedState, useValue: sharedState },
      { provide: Settings, useValue: settings },
      { provide: Readiness, useValue: readiness },
      { provide: LOG, useValue: log },
    ];
    const root: DynamicModule = {
      module: RuntimeModule,
      global: true,
      imports: [definition.module],
      providers,
      exports: providers.map(({ provide }) => provide),
    };

    const http = createHttpServer(definition.httpOptions?.());
    const consumer = events.serverFor(name);
    platform.monitoring.watch({ name, http: http.getInstance(), database, events: consumer, sharedState, log });
    const app = await NestFactory.create<NestFastifyApplication>(root, http, {
      logger: nestLogger(log),
      abortOnError: false,
      bodyParser: false,
    });
    app.useGlobalGuards(new AccessGuard(serviceTokens));
    app.useGlobalPipes(new RequestValidation());
    app.useGlobalFilters(new ErrorFilter(database, log));
    app.connectMicroservice({ strategy: consumer });
    await definition.prepare?.(app);
    return new Service(app);
  }

  /** Returns the address that it listens on. */
  async listen(port: number, host: string): Promise<string> {
    await this.app.listen(port, host).catch((error: NodeJS.ErrnoException) => {
      if (error.code === 'EADDRINUSE')
        throw new StartError(`PORT ${port} is in use. Stop what uses it, or set another.`);
      if (error.syscall) throw new StartError(`Cannot listen on HOST ${host}, PORT ${port}: ${error.code}.`);
      throw error;
    });
    return this.app.getUrl();
  }

  async startWork(): Promise<void> {
    await this.app.startAllMicroservices();
    await this.app.get(Jobs).start();
    this.app.get(Outbox).start();
    this.app.get(Readiness).serving = true;
  }

  /** It goes on serving, but tells probes and clients to go elsewhere. */
  beginDraining(): void {
    this.app.get(Readiness).serving = false;
    endKeepAlive(this.app.getHttpServer());
  }

  async stopWork(): Promise<void> {
    await this.app.get(Jobs).stop();
    await this.app.get(Outbox).stop();
  }

  async close(): Promise<void> {
    const peers = this.app.get(Peers);
    // Before Nest's shutdown hooks, so that no request meets a feature that has already stopped.
    await finishRequests(this.app.getHttpServer());
    await this.app.close();
    await peers.close();
  }
}
