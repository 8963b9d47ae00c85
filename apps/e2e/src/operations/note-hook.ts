import { connect, ok, registerApp, signUp } from '@keely/testing';

export const DATE = '2026-05-04';

/** A webhook whose agent copies each payload's `note` into a new person's journal. */
export async function noteHook(keely) {
  const person = await signUp(keely);
  await ok(person.patch('/v1/account', { journal_sharing: true }));
  const app = await registerApp(keely, { owner: person });
  const connection = await connect(person, app, ['journal', 'journal:write']);
  const steps = [{ id: 'note', tool: 'add_journal_entry', input: { date: DATE, text: '{{ payload.note }}' } }];
  const agent = await ok(app.post('/v1/agents', { name: 'Notes', steps }));
  const trigger = await ok(app.post(`/v1/agents/${agent.id}/triggers`, { kind: 'webhook', person: connection.id }));

  async function notes() {
    return (await readAll(person, '/v1/journal/entries')).map(({ text }) => text);
  }
  return { person, app, connection, agent, trigger, notes };
}

export async function readAll(client, path) {
  const rows = [];
  for (let query = ''; ;) {
    const page = await ok(client.get(`${path}?limit=400${query}`));
    rows.push(...page.data);
    const cursor = page.next_cursor ?? page.nextCursor;
    if (!cursor) return rows;
    query = `&cursor=${cursor}`;
  }
}
