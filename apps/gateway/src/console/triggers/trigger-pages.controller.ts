import { IdParam } from '@keely/runtime';
import { Body, Get, Post, Query } from '@nestjs/common';
import type { Flash } from '../../pages/flashes.js';
import { field, type Form } from '../../pages/form.js';
import { PageController, SignedIn, Visitor } from '../../pages/page.decorators.js';
import { Redirect, type View } from '../../pages/view.js';
import type { Api } from '../../web/frame/api.js';
import { Apis } from '../../web/frame/apis.js';
import { numberIn, submit, textIn, type Outcome } from '../../web/frame/forms.js';
import type { Accepted, Trigger } from '../answers.js';
import { AgentId, APP_ROUTE, AppId, appPath } from '../places.js';
import { triggerForm, triggerIn } from './trigger-form.js';
import { triggerView } from './trigger-view.js';

const TriggerId = (): ParameterDecorator => IdParam('trigger');

const showing = (text: string, secret?: string): Flash =>
  secret ? { text, secrets: { 'Signing secret': secret } } : { text };

@PageController(APP_ROUTE)
@SignedIn()
export class TriggerPagesController {
  constructor(private readonly apis: Apis) {}

  @Get('agents/:id/triggers/new')
  async form(
    @Visitor() visitor: Visitor,
    @AppId() appId: string,
    @AgentId() id: string,
    @Query() query: Form,
  ): Promise<View> {
    const { app, api } = await this.apis.app(visitor, appId);
    return triggerForm(api, app, id, query);
  }

  @Post('agents/:id/triggers/new')
  async create(
    @Visitor() visitor: Visitor,
    @AppId() appId: string,
    @AgentId() id: string,
    @Body() form: Form,
  ): Outcome {
    const { app, api } = await this.apis.app(visitor, appId);
    const act = async (): Promise<Redirect> => {
      const trigger = await api.post<Trigger>(`/v1/agents/${id}/triggers`, await triggerIn(api, form));
      return new Redirect(`${appPath(appId)}/triggers/${trigger.id}`, showing('The trigger is ready', trigger.secret));
    };
    return submit(form, act, (refused) => triggerForm(api, app, id, form, refused));
  }

  @Get('triggers/:id')
  async trigger(
    @Visitor() visitor: Visitor,
    @AppId() appId: string,
    @TriggerId() id: string,
    @Query() query: Form,
  ): Promise<View> {
    const { app, api } = await this.apis.app(visitor, appId);
    return triggerView(api, app, id, query);
  }

  @Post('triggers/:id')
  change(@Visitor() visitor: Visitor, @AppId() appId: string, @TriggerId() id: string, @Body() form: Form): Outcome {
    const given = ['enabled', 'acceptV1'].filter((name) => field(form, name));
    return this.act(visitor, appId, id, form, async (api) => {
      await api.patch(
        `/v1/triggers/${id}`,
        Object.fromEntries(given.map((name) => [name, field(form, name) === 'on'])),
      );
      return { text: 'Saved. It holds from the next request.' };
    });
  }

  @Post('triggers/:id/test')
  test(@Visitor() visitor: Visitor, @AppId() appId: string, @TriggerId() id: string, @Body() form: Form): Outcome {
    const delivery = {
      body: textIn(form, 'body'),
      contentType: field(form, 'contentType'),
      deliveryId: field(form, 'deliveryId').trim() || undefined,
    };
    return this.act(visitor, appId, id, form, async (api) => {
      const { duplicate, runId } = await api.post<Accepted>(`/v1/triggers/${id}/test`, delivery);
      return duplicate
        ? { text: 'Accepted as a duplicate, so no new run started.' }
        : new Redirect(`${appPath(appId)}/runs/${runId}`, { text: 'The delivery was accepted, and started this run.' });
    });
  }

  @Post('triggers/:id/rotate')
  rotate(@Visitor() visitor: Visitor, @AppId() appId: string, @TriggerId() id: string, @Body() form: Form): Outcome {
    return this.act(visitor, appId, id, form, async (api) => {
      const rotation = { graceSeconds: numberIn(form, 'graceSeconds') };
      const { secret } = await api.post<Trigger>(`/v1/triggers/${id}/rotate-secret`, rotation);
      return showing('Give the sender this new secret', secret);
    });
  }

  @Post('triggers/:id/end-grace')
  endGrace(@Visitor() visitor: Visitor, @AppId() appId: string, @TriggerId() id: string): Outcome {
    return this.act(visitor, appId, id, {}, async (api) => {
      await api.delete(`/v1/triggers/${id}/previous-secret`);
      return { text: 'The old secret has stopped.' };
    });
  }

  @Post('triggers/:id/delete')
  async delete(@Visitor() visitor: Visitor, @AppId() appId: string, @TriggerId() id: string): Promise<Redirect> {
    const { api } = await this.apis.app(visitor, appId);
    const { agentId } = await api.get<Trigger>(`/v1/triggers/${id}`);
    await api.delete(`/v1/triggers/${id}`);
    return new Redirect(`${appPath(appId)}/agents/${agentId}`, { text: 'The trigger is deleted.' });
  }

  /** Does something to a trigger, and comes back to its page with the result or the refusal, unless it leads elsewhere. */
  private async act(
    visitor: Visitor,
    appId: string,
    id: string,
    form: Form,
    work: (api: Api) => Promise<Flash | Redirect>,
  ): Outcome {
    const { app, api } = await this.apis.app(visitor, appId);
    const act = async (): Promise<Redirect> => {
      const result = await work(api);
      return result instanceof Redirect ? result : new Redirect(`${appPath(appId)}/triggers/${id}`, result);
    };
    return submit(form, act, (refused) => triggerView(api, app, id, {}, refused));
  }
}
