import { OutboundModule } from '@keely/outbound';
import { provideSettings } from '@keely/runtime';
import { Global, Module } from '@nestjs/common';
import { AccessLogController } from './access-log/access-log.controller.js';
import { AccessLog } from './access-log/access-log.js';
import { DeletedAppsController } from './access-log/deleted-apps.controller.js';
import { AccountsController } from './accounts/accounts.controller.js';
import { Accounts } from './accounts/accounts.js';
import { Guesses } from './accounts/guesses.js';
import { Passwords } from './accounts/passwords.js';
import { SignUp } from './accounts/sign-up.js';
import { AppsController, InternalAppsController } from './apps/apps.controller.js';
import { Apps } from './apps/apps.js';
import { ChangesController } from './changes/changes.controller.js';
import { ConnectionsController } from './connections/connections.controller.js';
import { Connections } from './connections/connections.js';
import { ConnectController } from './consent/connect.controller.js';
import { ConsentController } from './consent/consent.controller.js';
import { Consent } from './consent/consent.js';
import { ConsoleModule } from './console/console.module.js';
import { Dispatch } from './dispatch/dispatch.js';
import { Holders } from './dispatch/holders.js';
import { Meter } from './dispatch/meter.js';
import { GatewaySettings } from './gateway.settings.js';
import { AnonymousLimit } from './http/anonymous-limit.js';
import { Origins } from './http/origins.js';
import { KeysController } from './keys/keys.controller.js';
import { Keys } from './keys/keys.js';
import { McpController } from './mcp/mcp.controller.js';
import { OAuthServer } from './oauth/oauth-server.js';
import { RegistrationController } from './oauth/registration.controller.js';
import { AssetsController } from './pages/assets.controller.js';
import { Cookies } from './pages/cookies.js';
import { Csrf } from './pages/csrf.js';
import { Flashes } from './pages/flashes.js';
import { Sessions } from './pages/sessions.js';
import { OpenApiController, ReferenceController } from './reference/reference.controller.js';
import { SignInController } from './sign-in/sign-in.controller.js';
import { SignIn } from './sign-in/sign-in.js';
import { Purge } from './upkeep/purge.js';
import { WebModule } from './web/web.module.js';

// Global, so that each page's own module finds what all pages need.
@Global()
@Module({
  imports: [ConsoleModule, WebModule, OutboundModule],
  controllers: [
    AccessLogController,
    AccountsController,
    AppsController,
    AssetsController,
    ConnectController,
    ChangesController,
    ConnectionsController,
    ConsentController,
    DeletedAppsController,
    InternalAppsController,
    KeysController,
    McpController,
    OpenApiController,
    ReferenceController,
    RegistrationController,
    SignInController,
  ],
  providers: [
    provideSettings(GatewaySettings),
    AccessLog,
    Accounts,
    AnonymousLimit,
    Apps,
    Connections,
    Consent,
    Cookies,
    Csrf,
    Dispatch,
    Flashes,
    Guesses,
    Holders,
    Keys,
    Meter,
    OAuthServer,
    Origins,
    Passwords,
    Purge,
    Sessions,
    SignIn,
    SignUp,
  ],
  exports: [Csrf, Dispatch, Flashes, Origins, Sessions],
})
export class GatewayModule {}
