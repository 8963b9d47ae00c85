import {
  addTrigger,
  connect,
  deliver,
  endOf,
  eventually,
  firingsOf,
  ok,
  registerApp,
  sharedKeely,
  signUp,
} from '@keely/testing';

const keely = sharedKeely();
const TABLES = ['triggers', 'secrets', 'schedule_marks', 'deleted_agents', 'firings', 'refusals'];

/** The tables in which `text` stands, as text or as bytes. */
async function holding(text) {
  const pattern = `${text}|${Buffer.from(text).toString('hex')}`;
  const queries = TABLES.map((name) => `SELECT '${name}' AS name FROM triggers.${name} t WHERE t::text ~ '${pattern}'`);
  return (await keely.sql(`${queries.join(' UNION ')} ORDER BY 1`)).map(({ name }) => name);
}

const gone = (text) => eventually(async () => (await holding(text)).length === 0);

/** An app whose triggers of every kind hold something of one person, and of another who stays. */
async function populated() {
  const [app, person] = [await registerApp(keely), await signUp(keely)];
  await ok(person.patch('/v1/account', { journal_sharing: true }));
  const { id } = await connect(person, app, ['journal']);
  const other = await connect(app.owner, app, []);
  const fixed = await addTrigger(app, { person: id });
  const pointing = await addTrigger(app, { personFrom: '/who' });
  const event = await addTrigger(app, { kind: 'event', on: 'journal_entries' });
  await addTrigger(app, { kind: 'schedule', cron: '0 0 29 2 *' });

  const [theirs, others] = [`about-${id}`, `about-${other.id}`];
  const receipt = await ok(deliver(fixed, theirs, { deliveryId: 'first' }));
  await ok(deliver(pointing, { who: id, theirs }));
  await ok(
    deliver(pointing, `who=${id}&note=${theirs}`, { headers: { 'content-type': 'application/x-www-form-urlencoded' } }),
  );
  await ok(deliver(pointing, { who: other.id, others }));
  await deliver({ ...fixed, secret: 'wrong' });
  await ok(person.post('/v1/journal/entries', { date: '2026-02-01', text: 'A note' }));
  const [{ person_id: personId }] = await keely.sql(`SELECT person_id FROM consent.grants WHERE subject = '${id}'`);
  await eventually(async () => (await firingsOf(app, event))[0] && (await holding(personId)).length === 2);
  return { app, person, personId, fixed, event, receipt, theirs, others };
}

test.each([
  ['disconnecting', ({ person, app }) => person.delete(`/v1/account/connections/${app.client_id}`)],
  ['deleting their account', ({ person }) => person.delete('/v1/account', { password: person.password })],
])('%s erases a person’s payloads and nobody else’s, and late deliveries bring none back', async (_, leave) => {
  const story = await populated();
  const { app, personId, fixed, event, receipt, theirs, others } = story;
  await ok(leave(story));
  await gone(personId);
  expect(await firingsOf(app, event)).toEqual([]);

  expect(await ok(deliver(fixed, theirs, { deliveryId: 'first' }))).toEqual({ ...receipt, duplicate: true });
  const { runId } = await ok(deliver(fixed, theirs));
  expect((await endOf(app, runId)).error.error).toBe('person_not_connected');
  expect([await holding(theirs), await holding(personId), await holding(others)]).toEqual([[], [], ['firings']]);
});

test('deleting an agent erases its triggers, and deleting the app all the rest', async () => {
  const { app, fixed, event, others } = await populated();
  await ok(app.delete(`/v1/agents/${fixed.agentId}`));
  await gone(fixed.id);
  expect((await deliver(fixed)).status).toBe(404);
  expect(await firingsOf(app, event)).toHaveLength(1);

  const last = await addTrigger(app);
  await ok(deliver(last));
  await ok(app.owner.delete(`/v1/apps/${app.client_id}`));
  expect((await deliver(last)).status).toBe(404);
  await gone(app.client_id);
  expect(await holding(others)).toEqual([]);
});
