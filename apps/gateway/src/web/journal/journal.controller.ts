import { randomUUID } from 'node:crypto';
import { addDays } from '@keely/history';
import { IdParam } from '@keely/runtime';
import { Body, Get, Post, Query } from '@nestjs/common';
import type { Connection } from '../../connections/connection.dto.js';
import { field, type Form } from '../../pages/form.js';
import { PageController, SignedIn, Visitor } from '../../pages/page.decorators.js';
import { Redirect, type View } from '../../pages/view.js';
import { withQuery } from '../frame/api.js';
import { Apis } from '../frame/apis.js';
import { dateIn, submit, type Outcome, type Refused } from '../frame/forms.js';
import { screen, type Link, type Screen } from '../frame/screen.js';
import { Show } from '../frame/show.js';
import { AppNames } from './app-names.js';
import assistantsPage from './assistants.eta';
import { questionsFor, saveCheckIn, usualTags } from './check-in.js';
import { readJournal } from './journal-days.js';
import journalPage from './journal.eta';
import yesOrNo from './yes-or-no.eta';

const TABS: Link[] = [
  ['Entries', '/journal'],
  ['Assistants', '/journal/assistants'],
];

const tab = (current: string): Screen => ({ title: 'Journal', section: '/journal', tabs: { links: TABS, current } });
const backTo = (form: Form, text: string): Redirect =>
  new Redirect(withQuery('/journal', { date: dateIn(form, 'date') }), { text });

@PageController('journal')
@SignedIn()
export class JournalController {
  constructor(
    private readonly apis: Apis,
    private readonly appNames: AppNames,
  ) {}

  @Get()
  entries(@Visitor() visitor: Visitor, @Query() query: Form): Promise<View> {
    return this.page(visitor, dateIn(query, 'date'));
  }

  @Post()
  write(@Visitor() visitor: Visitor, @Body() form: Form): Outcome {
    const date = dateIn(form, 'date');
    const act = async (): Promise<Redirect> => {
      await saveCheckIn(this.apis.person(visitor), date ?? new Show(visitor).today, form);
      return backTo(form, 'Saved to your journal.');
    };
    return submit(form, act, (refused) => this.page(visitor, date, refused));
  }

  @Post('entries/:id/delete')
  async deleteEntry(@Visitor() visitor: Visitor, @IdParam('entry') id: string, @Body() form: Form): Promise<Redirect> {
    await this.apis.person(visitor).delete(`/v1/journal/entries/${id}`);
    return backTo(form, 'The entry is deleted.');
  }

  @Post('tags/:id/delete')
  async deleteTag(@Visitor() visitor: Visitor, @IdParam('tag') id: string, @Body() form: Form): Promise<Redirect> {
    await this.apis.person(visitor).delete(`/v1/journal/tags/${id}`);
    return backTo(form, 'The tag is deleted.');
  }

  @Get('assistants')
  async assistants(@Visitor() visitor: Visitor): Promise<View> {
    const connections = await this.apis.person(visitor).all<Connection>('/v1/account/connections');
    const readers = connections.filter(({ scopes }) => scopes.includes('journal'));
    return screen(assistantsPage, { ...tab('Assistants'), data: { readers } });
  }

  @Post('assistants')
  async share(@Visitor() visitor: Visitor, @Body() form: Form): Promise<Redirect> {
    const journal_sharing = field(form, 'sharing') === 'on';
    await this.apis.person(visitor).patch('/v1/account', { journal_sharing });
    const text = journal_sharing ? 'Journal sharing is on.' : 'Journal sharing is off. No app can reach your journal.';
    return new Redirect('/journal/assistants', { text });
  }

  /** The form is for the date asked for, and the list goes back from it. */
  private async page(visitor: Visitor, asked?: string, refused?: Refused): Promise<View> {
    const { today } = new Show(visitor);
    const [api, date] = [this.apis.person(visitor), asked ?? today];
    const [{ days, olderFrom }, usual] = await Promise.all([
      readJournal(api, date === today ? undefined : date),
      usualTags(api),
    ]);
    return screen(journalPage, {
      ...tab('Entries'),
      refused,
      parts: { yesOrNo },
      data: {
        date,
        days,
        yesterday: addDays(today, -1),
        questions: questionsFor(usual, days.find((day) => day.date === date)?.tags ?? [], refused?.form),
        formId: field(refused?.form, 'form') || randomUUID(),
        authorOf: await this.appNames.authorsOf(
          visitor,
          days.flatMap(({ entries, tags }) => [...entries, ...tags]),
        ),
        older: olderFrom && withQuery('/journal', { date: olderFrom }),
      },
    });
  }
}
