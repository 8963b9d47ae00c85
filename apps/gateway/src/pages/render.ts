import type { ApiError } from '@keely/contracts';
import { Eta, type TemplateFunction } from 'eta';
import { ASSETS } from './assets.js';
import type { Flash } from './flashes.js';
import layout from './layout.eta';
import { NAVIGATION } from './navigation.js';
import notice from './notice.eta';
import type { Visitor } from './sessions.js';
import { View } from './view.js';

// `<%= %>` escapes. `<%~ %>` does not, and is only for what another template made.
const eta = new Eta({ autoEscape: true, autoTrim: false });
const compiled = new Map<string, TemplateFunction>();

export function fill(template: string, data: object): string {
  if (!compiled.has(template)) compiled.set(template, eta.compile(template));
  return eta.render(compiled.get(template)!, data);
}

const POLICY = `default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; frame-ancestors 'none'`;

export interface Rendered {
  status: number;
  headers: Record<string, string>;
  html: string;
}

export function render(
  { template, options }: View,
  context: { csrf?: string; visitor?: Visitor; flash?: Flash } = {},
): Rendered {
  const { data, status = 200, formsLeaveSite, live } = options;
  const asset = (name: string): string => ASSETS.get(name)!.url;
  const body = fill(template, { ...context, asset, ...data });
  return {
    status,
    headers: {
      'content-type': 'text/html; charset=utf-8',
      'content-security-policy': formsLeaveSite ? POLICY : `${POLICY}; form-action 'self'`,
      'x-frame-options': 'DENY',
      'x-content-type-options': 'nosniff',
      'referrer-policy': 'same-origin',
      'cache-control': 'no-store',
      ...(live && { refresh: '1' }),
    },
    html: fill(layout, { layout: 'site', scripts: [], ...options, ...context, asset, body, NAVIGATION }),
  };
}

/** A page that says one thing. */
export function noticeView(
  title: string,
  text: string,
  { status = 200, detail = '', link = ['Go to Keely', '/'] } = {},
): View {
  return new View(notice, { title, status, layout: 'focus', data: { title, text, detail, link } });
}

const TITLES: Record<number, string> = {
  403: 'That isn’t allowed',
  404: 'There is nothing here',
  429: 'Too many tries',
  500: 'Something went wrong',
  503: 'Keely needs a moment',
};

export function errorView({ status, message }: ApiError): View {
  return noticeView(TITLES[status] ?? 'That didn’t work', message, { status });
}
