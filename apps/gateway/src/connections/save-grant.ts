import { randomUUID } from 'node:crypto';
import { hashToken } from '@keely/contracts';
import type { Tx } from '@keely/database';
import { inScopeOrder } from '@keely/scopes';
import { Person } from '../accounts/person.entity.js';
import { Grant } from './grant.entity.js';

type Answer = Pick<Grant, 'person_id' | 'app_id' | 'scopes' | 'asked'> & { providers?: string[]; ref?: string };

/** The same for a person and an app every time, and unrelated between apps. It has the form of a random UUID. */
function subjectOf({ subject_salt }: Person, appId: string): string {
  const hex = hashToken(`${subject_salt} ${appId}`).toString('hex');
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
}

/** Stores the person's answer, and returns the grant's id. An existing grant keeps its id, and so its tokens. */
export async function saveGrant(
  tx: Tx,
  { person_id, app_id, scopes, asked, providers = [], ref }: Answer,
): Promise<string> {
  const earlier = await tx.orm.findOneBy(Grant, { person_id, app_id });
  if (earlier) {
    await tx.orm.update(
      Grant,
      { id: earlier.id },
      { scopes, asked: inScopeOrder([...earlier.asked, ...asked]), providers, ref },
    );
    return earlier.id;
  }
  const id = randomUUID();
  const subject = subjectOf(await tx.orm.findOneByOrFail(Person, { id: person_id }), app_id);
  await tx.orm.insert(Grant, { id, person_id, app_id, subject, scopes, asked, providers, ref });
  return id;
}
