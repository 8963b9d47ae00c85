import { Body, Get, Post, Query } from '@nestjs/common';
import { field, type Form } from '../../pages/form.js';
import { PageController, SignedIn, Visitor } from '../../pages/page.decorators.js';
import { Redirect, type View } from '../../pages/view.js';
import { withQuery, type Api } from '../../web/frame/api.js';
import { Apis } from '../../web/frame/apis.js';
import { jsonIn, submit, textIn, type Outcome } from '../../web/frame/forms.js';
import { screen } from '../../web/frame/screen.js';
import type { Agent, Run } from '../answers.js';
import { personIn } from '../people/person-picker.js';
import { AgentId, APP_ROUTE, AppId, appPath, appTab } from '../places.js';
import { agentForm, agentIn, kindIn } from './agent-form.js';
import { agentView } from './agent-view.js';
import listPage from './agents.eta';

/** The payload goes in as it was typed, because parsing it would round a long number. */
async function runIn(api: Api, form: Form): Promise<Buffer> {
  jsonIn(form, 'payload');
  const person = await personIn(api, form);
  return Buffer.from(`{${person ? `"person":${JSON.stringify(person)},` : ''}"payload":${textIn(form, 'payload')}}`);
}

@PageController(APP_ROUTE)
@SignedIn()
export class AgentPagesController {
  constructor(private readonly apis: Apis) {}

  @Get()
  async list(@Visitor() visitor: Visitor, @AppId() appId: string, @Query() query: Form): Promise<View> {
    const { app, api } = await this.apis.app(visitor, appId);
    const { data, next } = await api.page<Agent>('/v1/agents', { cursor: field(query, 'cursor') });
    const home = appPath(appId);
    return screen(listPage, {
      ...appTab(app, 'Agents'),
      data: { app, home, agents: data, older: next && withQuery(home, { cursor: next }) },
    });
  }

  @Get('agents/new')
  async form(@Visitor() visitor: Visitor, @AppId() appId: string, @Query() query: Form): Promise<View> {
    const { app, api } = await this.apis.app(visitor, appId);
    return agentForm(api, app, kindIn(query));
  }

  @Post('agents/new')
  async create(@Visitor() visitor: Visitor, @AppId() appId: string, @Body() form: Form): Outcome {
    const { app, api } = await this.apis.app(visitor, appId);
    const act = async (): Promise<Redirect> => {
      const { id } = await api.post<Agent>('/v1/agents', agentIn(form));
      return new Redirect(`${appPath(appId)}/agents/${id}`, { text: 'The agent is ready. Try it, or add a trigger.' });
    };
    return submit(form, act, (refused) => agentForm(api, app, kindIn(form), refused));
  }

  @Get('agents/:id')
  async agent(
    @Visitor() visitor: Visitor,
    @AppId() appId: string,
    @AgentId() id: string,
    @Query() query: Form,
  ): Promise<View> {
    const { app, api } = await this.apis.app(visitor, appId);
    return agentView(api, app, id, query);
  }

  @Get('agents/:id/edit')
  async edit(@Visitor() visitor: Visitor, @AppId() appId: string, @AgentId() id: string): Promise<View> {
    const { app, api } = await this.apis.app(visitor, appId);
    return agentForm(api, app, await api.get<Agent>(`/v1/agents/${id}`));
  }

  @Post('agents/:id')
  async change(
    @Visitor() visitor: Visitor,
    @AppId() appId: string,
    @AgentId() id: string,
    @Body() form: Form,
  ): Outcome {
    const { app, api } = await this.apis.app(visitor, appId);
    const act = async (): Promise<Redirect> => {
      await api.patch(`/v1/agents/${id}`, agentIn(form));
      return new Redirect(`${appPath(appId)}/agents/${id}`, {
        text: 'The agent is saved. New runs use it from now on.',
      });
    };
    return submit(form, act, async (refused) => agentForm(api, app, await api.get<Agent>(`/v1/agents/${id}`), refused));
  }

  @Post('agents/:id/runs')
  async start(@Visitor() visitor: Visitor, @AppId() appId: string, @AgentId() id: string, @Body() form: Form): Outcome {
    const { app, api } = await this.apis.app(visitor, appId);
    const act = async (): Promise<Redirect> => {
      const body = await runIn(api, form);
      const run = await api.post<Run>(`/v1/agents/${id}/runs`, body, { 'content-type': 'application/json' });
      return new Redirect(`${appPath(appId)}/runs/${run.id}`);
    };
    return submit(form, act, (refused) => agentView(api, app, id, {}, refused));
  }

  @Post('agents/:id/delete')
  async delete(@Visitor() visitor: Visitor, @AppId() appId: string, @AgentId() id: string): Promise<Redirect> {
    const { api } = await this.apis.app(visitor, appId);
    await api.delete(`/v1/agents/${id}`);
    return new Redirect(appPath(appId), { text: 'The agent is deleted.' });
  }
}
