import {
  addTrigger,
  connect,
  eventually,
  firingsOf,
  ok,
  payloadOf,
  registerApp,
  sharedKeely,
  signUp,
} from '@keely/testing';
import { DateTime } from 'luxon';

const keely = sharedKeely();
const TOKYO = 'Asia/Tokyo';
const due = DateTime.now().setZone(TOKYO).minus({ hours: 2 });
/** It came due in Tokyo two or three hours ago, and is still some hours off in UTC. */
const cron = `0 ${due.hour} * * *`;

const join = async (app, time_zone) => {
  const person = await signUp(keely, { time_zone });
  return { person, id: (await connect(person, app, ['nights'])).id };
};

/** Makes the schedule look now, as it does every minute, and waits until it has. */
async function look({ id }, ...first) {
  const job = `FROM triggers.jobs WHERE lane = '${id}'`;
  const resting = () =>
    eventually(async () => (await keely.sql(`SELECT ${job} AND due_at > now() AND leased_until IS NULL`))[0]);
  await resting();
  await keely.sql(...first, `UPDATE triggers.jobs SET due_at = now() WHERE lane = '${id}'`);
  await resting();
}

/** As if it had been made, and last looked, four hours ago. */
const backdated = ({ id }) => [
  `UPDATE triggers.triggers SET checked_at = now() - interval '4 hours' WHERE id = '${id}'`,
  `UPDATE triggers.schedule_marks SET through = through - interval '4 hours' WHERE trigger_id = '${id}'`,
];

const fired = async (app, trigger) =>
  Promise.all((await firingsOf(app, trigger)).map(async (firing) => JSON.parse(String(await payloadOf(app, firing)))));

test('a schedule fires once on each person’s clock, also for those who connect later or travel', async () => {
  const app = await registerApp(keely);
  const traveller = await join(app, 'UTC');
  const trigger = await addTrigger(app, { kind: 'schedule', cron });
  const local = await join(app, TOKYO);
  await look(trigger);
  expect(await fired(app, trigger)).toEqual([]);

  await look(trigger, ...backdated(trigger));
  await look(trigger);
  expect(await fired(app, trigger)).toEqual([{ person: local.id, date: due.toISODate() }]);

  await ok(traveller.person.patch('/v1/account', { time_zone: TOKYO }));
  await ok(local.person.patch('/v1/account', { time_zone: 'Asia/Bangkok' }));
  await look(trigger);
  expect((await fired(app, trigger)).map(({ person }) => person)).toEqual([traveller.id, local.id]);
});

test('a schedule for one person fires for nobody else, and makes up for nothing after being disabled', async () => {
  const app = await registerApp(keely);
  const [{ id }] = [await join(app, TOKYO), await join(app, TOKYO)];
  const one = await addTrigger(app, { kind: 'schedule', cron, person: id });
  const paused = await addTrigger(app, { kind: 'schedule', cron });
  await ok(app.patch(`/v1/triggers/${paused.id}`, { enabled: false }));
  await Promise.all([one, paused].map((trigger) => look(trigger, ...backdated(trigger))));
  await ok(app.patch(`/v1/triggers/${paused.id}`, { enabled: true }));
  await look(paused);

  expect(await fired(app, one)).toMatchObject([{ person: id }]);
  expect(await fired(app, paused)).toEqual([]);
});
