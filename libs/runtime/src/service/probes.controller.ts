import { unavailable } from '@keely/contracts';
import { Controller, Get } from '@nestjs/common';
import { Open } from '../http/access.decorators.js';

export class Readiness {
  /** False until the service has started, and again once it drains. */
  serving = false;

  constructor(readonly check: () => Promise<void>) {}
}

@Controller()
@Open()
export class ProbesController {
  constructor(private readonly readiness: Readiness) {}

  @Get('healthz')
  alive(): { status: string } {
    return { status: 'alive' };
  }

  @Get('readyz')
  async ready(): Promise<{ status: string }> {
    if (!this.readiness.serving) throw unavailable('This replica');
    await this.readiness.check();
    return { status: 'ready' };
  }
}
