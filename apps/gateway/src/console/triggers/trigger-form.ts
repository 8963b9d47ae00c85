import { FEED_KINDS } from '@keely/scopes';
import type { AppView } from '../../apps/app.dto.js';
import { field, type Form } from '../../pages/form.js';
import type { View } from '../../pages/view.js';
import type { Api } from '../../web/frame/api.js';
import type { Refused } from '../../web/frame/forms.js';
import { screen, type Link } from '../../web/frame/screen.js';
import type { Agent } from '../answers.js';
import { peopleOptions } from '../people.js';
import { appPath, below } from '../places.js';
import formPage from './trigger-form.eta';

const KINDS = new Map([
  ['webhook', 'Webhook'],
  ['event', 'Event'],
  ['schedule', 'Schedule'],
]);

export function triggerIn(form: Form): object {
  const names = ['kind', 'person', 'personFrom', 'on', 'cron'];
  return Object.fromEntries(names.map((name) => [name, field(form, name).trim() || undefined]));
}

export async function triggerForm(
  api: Api,
  app: AppView,
  agentId: string,
  form: Form,
  refused?: Refused,
): Promise<View> {
  const [agent, people] = await Promise.all([api.get<Agent>(`/v1/agents/${agentId}`), peopleOptions(api)]);
  const kind = KINDS.has(field(form, 'kind')) ? field(form, 'kind') : 'webhook';
  const here = `${appPath(app.client_id)}/agents/${agentId}/triggers/new`;
  const links = [...KINDS].map(([name, label]): Link => [label, `${here}?kind=${name}`]);
  return screen(formPage, {
    ...below('Add a trigger', app, agent),
    tabs: { links, current: KINDS.get(kind)! },
    refused,
    data: { here, kind, people, events: FEED_KINDS },
  });
}
