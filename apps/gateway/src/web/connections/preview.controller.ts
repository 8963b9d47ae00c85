import { ApiError } from '@keely/contracts';
import { IdParam } from '@keely/runtime';
import { Get, Query } from '@nestjs/common';
import type { Connection } from '../../connections/connection.dto.js';
import type { Form } from '../../pages/form.js';
import { PageController, SignedIn, Visitor } from '../../pages/page.decorators.js';
import type { View } from '../../pages/view.js';
import { withQuery, type Api } from '../frame/api.js';
import { Apis } from '../frame/apis.js';
import { dateIn } from '../frame/forms.js';
import { screen } from '../frame/screen.js';
import { Show } from '../frame/show.js';
import previewPage from './preview.eta';
import { READS } from './reads.js';

async function answerTo(api: Api, path: string): Promise<{ status: number; body: unknown }> {
  try {
    return { status: 200, body: await api.get(path) };
  } catch (error) {
    // An outage or a limit says nothing of what the app may see.
    if (!(error instanceof ApiError) || ![401, 403, 409].includes(error.status)) throw error;
    return { status: error.status, body: error.body };
  }
}

@PageController('connections/:id/preview')
@SignedIn()
export class PreviewController {
  constructor(private readonly apis: Apis) {}

  @Get()
  async preview(@Visitor() visitor: Visitor, @IdParam('connection') id: string, @Query() query: Form): Promise<View> {
    const [date, show] = [dateIn(query, 'date'), new Show(visitor)];
    const { name } = await this.apis.person(visitor).get<Connection>(`/v1/account/connections/${id}`);
    const api = await this.apis.preview(visitor, id);
    const answers = await Promise.all(
      READS.map(async ({ label, path, limit, gist }) => {
        const asked = withQuery(path, limit ? { to: date, limit } : {});
        const { status, body } = await answerTo(api, asked);
        const newest = (body as { data?: unknown[] }).data?.[0];
        return { label, path: asked, status, body, gist: newest && gist?.(newest as never, show) };
      }),
    );
    return screen(previewPage, {
      title: 'Exactly what this app sees',
      section: '/connections',
      crumbs: [
        ['Connected apps', '/connections'],
        [name, `/connections/${id}`],
      ],
      lead: 'Keely has just asked for each of these with this app’s own permissions. These are the answers, word for word. They are not in your access log, since the app did not ask.',
      data: { id, date, answers },
    });
  }
}
