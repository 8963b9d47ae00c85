import { ApiError, invalidRequest } from '@keely/contracts';
import { isDate } from '@keely/runtime';
import { inScopeOrder, type Scope } from '@keely/scopes';
import { unmetTick } from '../../consent/ticks.js';
import { field, fields, type Form } from '../../pages/form.js';
import type { Redirect, View } from '../../pages/view.js';

/** A form that the API would not take. Its page is shown again, with the cause and with what was typed. */
export interface Refused {
  error: ApiError;
  form: Form;
}

export type Outcome = Promise<View | Redirect>;

/** If the page cannot be shown again either, `PageErrorFilter` keeps what was typed. */
export async function submit(
  form: Form,
  act: () => Promise<Redirect>,
  again: (refused: Refused) => View | Promise<View>,
): Outcome {
  try {
    return await act();
  } catch (error) {
    if (!(error instanceof ApiError) || [401, 404].includes(error.status)) throw error;
    return again({ error, form });
  }
}

/** Browsers send a text area's line ends as CRLF. */
export const textIn = (form: Form, name: string): string => field(form, name).replaceAll('\r\n', '\n');

/** Undefined if it is empty. What is not a number stays text, for the API to refuse by name. */
export function numberIn(form: Form, name: string): number | string | undefined {
  const typed = field(form, name).trim();
  if (!typed) return undefined;
  return Number.isFinite(Number(typed)) ? Number(typed) : typed;
}

export function dateIn(form: Form, name: string): string | undefined {
  const date = field(form, name);
  if (!date) return undefined;
  if (!isDate(date) || !/^(19|2\d)/.test(date)) throw invalidRequest('The date must be one such as 2026-05-04.');
  return date;
}

/** What `scope-choices.eta` sent. */
export function scopesIn(form: Form): Scope[] {
  const ticked = inScopeOrder(fields(form, 'scope'));
  const unmet = unmetTick(ticked);
  if (unmet) throw unmet;
  return ticked;
}

export function jsonIn(form: Form, name: string): unknown {
  try {
    return JSON.parse(field(form, name));
  } catch (error) {
    throw invalidRequest(`${name} must be JSON: ${(error as Error).message}.`);
  }
}
