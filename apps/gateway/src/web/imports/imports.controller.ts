import { IdParam } from '@keely/runtime';
import { Get, Post, Query, Req, UseGuards } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { field, type Form } from '../../pages/form.js';
import { PageController, SignedIn, Visitor } from '../../pages/page.decorators.js';
import { Redirect, type View } from '../../pages/view.js';
import { withQuery } from '../frame/api.js';
import { Apis } from '../frame/apis.js';
import { submit, type Outcome } from '../frame/forms.js';
import { screen, type Link, type Screen } from '../frame/screen.js';
import historyPage from './history.eta';
import reportPage from './report.eta';
import { uploadScreen } from './upload-screen.js';
import { sendFiles, TokenFirst, UPLOAD_ROUTE } from './uploads.js';

interface Import {
  id: string;
  name: string;
  status: string;
}

const section = '/imports/new';
const TABS: Link[] = [
  ['New import', section],
  ['History', '/imports'],
];

const tab = (current: string): Screen => ({ title: 'Import', section, tabs: { links: TABS, current } });
const isGoing = ({ status }: Import): boolean => status === 'queued' || status === 'running';

@PageController(UPLOAD_ROUTE)
@SignedIn()
export class ImportsController {
  constructor(private readonly apis: Apis) {}

  @Get('new')
  form(): View {
    return uploadScreen(tab('New import'));
  }

  @Post()
  @UseGuards(TokenFirst)
  upload(@Visitor() visitor: Visitor, @Req() request: FastifyRequest): Outcome {
    const act = async (): Promise<Redirect> => {
      const ids = await sendFiles(this.apis.person(visitor), request.upload!);
      return new Redirect(ids.length === 1 ? `/imports/${ids[0]}` : '/imports');
    };
    return submit({}, act, (refused) => uploadScreen({ ...tab('New import'), refused }));
  }

  @Get()
  async history(@Visitor() visitor: Visitor, @Query() query: Form): Promise<View> {
    const { data, next } = await this.apis
      .person(visitor)
      .page<Import>('/v1/imports', { cursor: field(query, 'cursor') });
    return screen(historyPage, {
      ...tab('History'),
      live: data.some(isGoing),
      data: { imports: data, older: next && withQuery('/imports', { cursor: next }) },
    });
  }

  @Get(':id')
  async report(@Visitor() visitor: Visitor, @IdParam('import') id: string): Promise<View> {
    const report = await this.apis.person(visitor).get<Import>(`/v1/imports/${id}`);
    const going = isGoing(report);
    return screen(reportPage, {
      title: report.name,
      section,
      crumbs: [['Imports', '/imports']],
      live: going,
      data: { report, going },
    });
  }

  @Post(':id/undo')
  async undo(@Visitor() visitor: Visitor, @IdParam('import') id: string): Promise<Redirect> {
    await this.apis.person(visitor).delete(`/v1/imports/${id}`);
    return new Redirect('/imports', { text: 'The import is undone.' });
  }
}
