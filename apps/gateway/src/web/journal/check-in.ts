import { hashToken, invalidRequest } from '@keely/contracts';
import { field, fields, type Form } from '../../pages/form.js';
import { MOST_ROWS, type Api } from '../frame/api.js';
import { textIn } from '../frame/forms.js';
import type { Tag } from './journal-days.js';

const MOST_QUESTIONS = 30;
const DATES_REMEMBERED = 14;
const STARTERS = ['alcohol', 'caffeine', 'late meal'];

const isSameTag = (one: string, other: string): boolean => one.toLowerCase() === other.toLowerCase();

export interface Question {
  name: string;
  /** `yes`, `no`, or empty if the person has not logged it on this date. */
  answer: string;
}

/** The tags that the person has logged on their latest tagged dates, whichever date the form is for, and the starters. */
export async function usualTags(api: Api): Promise<string[]> {
  const own = (await api.page<Tag>('/v1/journal/tags', { limit: MOST_ROWS })).data.filter((tag) => !tag.client_id);
  const lately = [...new Set(own.map(({ date }) => date))].slice(0, DATES_REMEMBERED);
  return [...own.filter(({ date }) => lately.includes(date)).map(({ name }) => name), ...STARTERS];
}

/**
 * A question for each usual tag and each one already `logged` on the date. A refused form keeps its own questions,
 * because its answers go by position and it may already have saved a new tag.
 */
export function questionsFor(usual: string[], logged: Tag[], refused: Form): Question[] {
  const own = logged.filter((tag) => !tag.client_id);
  const fresh = [...own.map(({ name }) => name), ...usual]
    .filter((name, index, all) => all.findIndex((other) => isSameTag(name, other)) === index)
    .slice(0, MOST_QUESTIONS)
    .sort((a, b) => a.localeCompare(b));
  return (refused ? fields(refused, 'question') : fresh).map((name) => {
    const tag = own.find((each) => isSameTag(each.name, name));
    return { name, answer: tag ? (tag.present ? 'yes' : 'no') : '' };
  });
}

/** Saves the answers that changed, and the entry last: tags are safe to send again if it is refused. */
export async function saveCheckIn(api: Api, date: string, form: Form): Promise<void> {
  const tags = fields(form, 'question').flatMap((name, index) => {
    const answer = field(form, `answer-${index}`);
    return answer && answer !== field(form, `was-${index}`) ? { name, present: answer === 'yes' } : [];
  });
  const [name, text] = [field(form, 'tag').trim(), textIn(form, 'text').trim()];
  if (name) tags.push({ name, present: field(form, 'tag-answer') !== 'no' });
  if (!text && tags.length === 0) throw invalidRequest('Write something or answer a tag first.');
  for (const tag of tags) await api.post('/v1/journal/tags', { date, ...tag });
  if (!text) return;
  // An outage can hide that the entry was stored, and the same form is then sent again.
  const key = hashToken(`${field(form, 'form')} ${date} ${text}`).toString('hex');
  await api.post('/v1/journal/entries', { date, text }, field(form, 'form') ? { 'idempotency-key': key } : {});
}
