import { provideSettings } from '@keely/runtime';
import { Module } from '@nestjs/common';
import { AccessLogController } from './access-log/access-log.controller.js';
import { AccessLog } from './access-log/access-log.js';
import { AccountsController } from './accounts/accounts.controller.js';
import { Accounts } from './accounts/accounts.js';
import { Guesses } from './accounts/guesses.js';
import { Passwords } from './accounts/passwords.js';
import { SignUp } from './accounts/sign-up.js';
import { AppsController, InternalAppsController } from './apps/apps.controller.js';
import { Apps } from './apps/apps.js';
import { ConnectionsController } from './connections/connections.controller.js';
import { Connections } from './connections/connections.js';
import { Dispatch } from './dispatch/dispatch.js';
import { Holders } from './dispatch/holders.js';
import { Meter } from './dispatch/meter.js';
import { GatewaySettings } from './gateway.settings.js';
import { AnonymousLimit } from './http/anonymous-limit.js';
import { Origins } from './http/origins.js';
import { KeysController } from './keys/keys.controller.js';
import { Keys } from './keys/keys.js';

@Module({
  controllers: [
    AccessLogController,
    AccountsController,
    AppsController,
    ConnectionsController,
    InternalAppsController,
    KeysController,
  ],
  providers: [
    provideSettings(GatewaySettings),
    AccessLog,
    Accounts,
    AnonymousLimit,
    Apps,
    Connections,
    Dispatch,
    Guesses,
    Holders,
    Keys,
    Meter,
    Origins,
    Passwords,
    SignUp,
  ],
})
export class GatewayModule {}
