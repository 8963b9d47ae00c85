import { IdParam } from '@keely/runtime';
import { Get, Header, Post, StreamableFile } from '@nestjs/common';
import { PageController, SignedIn, Visitor } from '../../pages/page.decorators.js';
import { Redirect, type View } from '../../pages/view.js';
import { Apis } from '../../web/frame/apis.js';
import { submit, type Outcome } from '../../web/frame/forms.js';
import { APP_ROUTE, AppId, appPath } from '../places.js';
import { runView } from './run-view.js';

const RunId = (): ParameterDecorator => IdParam('run');

@PageController(`${APP_ROUTE}/runs/:id`)
@SignedIn()
export class RunPagesController {
  constructor(private readonly apis: Apis) {}

  @Get()
  async run(@Visitor() visitor: Visitor, @AppId() appId: string, @RunId() id: string): Promise<View> {
    const { app, api } = await this.apis.app(visitor, appId);
    return runView(api, app, id);
  }

  @Get('json')
  @Header('cache-control', 'no-store')
  async download(@Visitor() visitor: Visitor, @AppId() appId: string, @RunId() id: string): Promise<StreamableFile> {
    const { api } = await this.apis.app(visitor, appId);
    const bytes = Buffer.from(JSON.stringify(await api.get(`/v1/runs/${id}`), null, 2));
    return new StreamableFile(bytes, {
      type: 'application/json',
      disposition: `attachment; filename="run-${id}.json"`,
    });
  }

  @Post('retry')
  retry(@Visitor() visitor: Visitor, @AppId() appId: string, @RunId() id: string): Outcome {
    return this.steer(visitor, appId, id, 'retry');
  }

  @Post('cancel')
  cancel(@Visitor() visitor: Visitor, @AppId() appId: string, @RunId() id: string): Outcome {
    return this.steer(visitor, appId, id, 'cancel');
  }

  private async steer(visitor: Visitor, appId: string, id: string, action: string): Outcome {
    const { app, api } = await this.apis.app(visitor, appId);
    const act = async (): Promise<Redirect> => {
      await api.post(`/v1/runs/${id}/${action}`);
      return new Redirect(`${appPath(appId)}/runs/${id}`);
    };
    return submit({}, act, (refused) => runView(api, app, id, refused));
  }
}
