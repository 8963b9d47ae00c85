import { isUtf8 } from 'node:buffer';
import { IdParam } from '@keely/runtime';
import { Get, Post } from '@nestjs/common';
import type { AppView } from '../../apps/app.dto.js';
import { PageController, SignedIn, Visitor } from '../../pages/page.decorators.js';
import { Redirect, type View } from '../../pages/view.js';
import type { Api } from '../../web/frame/api.js';
import { Apis } from '../../web/frame/apis.js';
import { submit, type Outcome, type Refused } from '../../web/frame/forms.js';
import { screen } from '../../web/frame/screen.js';
import type { Agent, Run } from '../answers.js';
import { APP_ROUTE, AppId, appPath, below } from '../places.js';
import runPage from './run.eta';

const RunId = (): ParameterDecorator => IdParam('run');

function payloadOf({ payloadBase64 }: Run): object | null {
  if (typeof payloadBase64 !== 'string') return null;
  const bytes = Buffer.from(payloadBase64, 'base64');
  const isText = isUtf8(bytes) && !bytes.includes(0);
  return { isText, text: isText ? bytes.toString() : payloadBase64, bytes: bytes.length };
}

async function runView(api: Api, app: AppView, id: string, refused?: Refused): Promise<View> {
  const run = await api.get<Run>(`/v1/runs/${id}`);
  const agent = await api.get<Agent>(`/v1/agents/${run.agentId}`);
  const going = run.status === 'queued' || run.status === 'running';
  const waiting = run.steps.at(-1)?.status === 'waiting';
  return screen(runPage, {
    ...below(`Run ${id.slice(-8)}`, app, agent),
    // A wait can last hours, and its cause should hold still to be read.
    live: going && !waiting && !refused,
    refused,
    data: { home: appPath(app.client_id), run, going, waiting, payload: payloadOf(run) },
  });
}

@PageController(`${APP_ROUTE}/runs/:id`)
@SignedIn()
export class RunPagesController {
  constructor(private readonly apis: Apis) {}

  @Get()
  async run(@Visitor() visitor: Visitor, @AppId() appId: string, @RunId() id: string): Promise<View> {
    const { app, api } = await this.apis.app(visitor, appId);
    return runView(api, app, id);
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
