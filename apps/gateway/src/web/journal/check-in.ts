import { invalidRequest } from '@keely/contracts';
import { field, fields, type Form } from '../../pages/form.js';
import type { Api } from '../frame/api.js';
import { textIn } from '../frame/forms.js';
import type { JournalDay } from './journal-days.js';

const MOST_QUESTIONS = 20;
const STARTERS = ['alcohol', 'caffeine', 'late meal'];

export interface Question {
  name: string;
  /** `yes`, `no`, or empty if the person has not logged it on this date. */
  answer: string;
}

/**
 * The tags that the person has used lately, to be answered again for `date`. A refused form keeps its own questions,
 * because its answers go by position and it may already have saved a new tag.
 */
export function questionsFor(date: string, days: JournalDay[], refused: Form): Question[] {
  const own = days.flatMap(({ tags }) => tags).filter((tag) => !tag.client_id);
  const used = [...new Map(own.map(({ name }) => [name.toLowerCase(), name])).values()].slice(0, MOST_QUESTIONS);
  const names = refused ? fields(refused, 'question') : (used.length > 0 ? used : STARTERS).sort();
  return names.map((name) => {
    const logged = own.find((tag) => tag.date === date && tag.name.toLowerCase() === name.toLowerCase());
    return { name, answer: logged ? (logged.present ? 'yes' : 'no') : '' };
  });
}

/** Saves the answers that changed, and the entry last: tags are safe to send again if it is refused. */
export async function saveCheckIn(api: Api, date: string, form: Form): Promise<void> {
  const tags = fields(form, 'question').flatMap((name, index) => {
    const answer = field(form, `answer-${index}`);
    return answer && answer !== field(form, `was-${index}`) ? { name, present: answer === 'yes' } : [];
  });
  const [name, text] = [field(form, 'tag').trim(), textIn(form, 'text').trim()];
  if (name) tags.push({ name, present: true });
  if (!text && tags.length === 0) throw invalidRequest('Write something or answer a tag first.');
  for (const tag of tags) await api.post('/v1/journal/tags', { date, ...tag });
  if (text) await api.post('/v1/journal/entries', { date, text });
}
