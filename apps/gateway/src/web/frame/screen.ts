import { SCOPES } from '@keely/scopes';
import { field, fields } from '../../pages/form.js';
import { fill } from '../../pages/render.js';
import type { Visitor } from '../../pages/sessions.js';
import { View } from '../../pages/view.js';
import { problemOf } from '../../pages/wording.js';
import gauge from '../charts/gauge.eta';
import confirm from './confirm.eta';
import fieldPart from './field.eta';
import type { Refused } from './forms.js';
import frame from './frame.eta';
import pager from './pager.eta';
import scopeChoices from './scope-choices.eta';
import scopeList from './scope-list.eta';
import { Show } from './show.js';
import status from './status.eta';

export type Link = [label: string, href: string];

export interface Screen {
  title: string;
  /** The navigation's link that it lies under. */
  section: string;
  /** The heading, if it is not the title. Null leaves it to the template. */
  heading?: string | null;
  lead?: string;
  crumbs?: Link[];
  tabs?: { links: Link[]; current: string };
  /** A button beside the heading. */
  action?: Link;
  data?: object;
  /** Templates that this one includes with `it.part(name, data)`, besides those that every page has. */
  parts?: Record<string, string>;
  refused?: Refused;
  live?: boolean;
  scripts?: string[];
}

const PARTS = { confirm, field: fieldPart, gauge, pager, scopeChoices, scopeList, status };

/** A signed-in page: its heading and tabs, what the last form led to, and the template below them. */
export function screen(template: string, options: Screen): View {
  const { title, section, live, refused, data, scripts = [] } = options;
  const parts: Record<string, string> = { ...PARTS, ...options.parts };

  function content({ visitor, csrf, flash }: { visitor: Visitor; csrf: string; flash?: object }): string {
    const tools = {
      visitor,
      flash,
      SCOPES,
      show: new Show(visitor),
      csrfField: `<input type="hidden" name="csrf" value="${csrf}">`,
      typed: (name: string, saved: unknown) =>
        refused?.form?.[name] === undefined ? (saved ?? '') : field(refused.form, name),
      ticked: (name: string, saved: string[]) => (refused ? fields(refused.form, name) : saved),
      part: (name: string, given?: object): string => fill(parts[name]!, { ...tools, ...given }),
    };
    return fill(template, { ...tools, ...data });
  }

  const problem = refused && problemOf(refused.error);
  return new View(frame, {
    title,
    section,
    live,
    status: refused?.error.status,
    scripts: ['copy.js', ...scripts],
    data: { heading: title, ...options, problem, content },
  });
}
