import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { traceFrom, unavailable } from '@keely/contracts';
import { eventually, sharedServers } from '@keely/testing';
import { pino } from 'pino';
import { Broker } from './broker.js';
import { KafkaTransport } from './kafka.transport.js';

const TOPIC = 'agent.deleted';
const SESSION_SECONDS = 3;
const opened = [];
let options;

beforeEach(() => {
  const brokers = [sharedServers().env.KAFKA_BROKERS];
  options = { brokers, prefix: randomUUID(), partitions: 2, sessionSeconds: SESSION_SECONDS, tls: false };
});

afterEach(async () => {
  for (const each of opened.splice(0).reverse()) await each.close();
});

function openTransport() {
  const transport = new KafkaTransport(options, pino({ level: 'silent' }));
  opened.push(transport);
  return transport;
}

/** A replica of one service. `handled` holds the batches that `handle` let through. */
async function startReplica(handle = async () => {}) {
  const transport = openTransport();
  const server = transport.serverFor('journal');
  const handled = [];
  const handler = async (events) => {
    const ids = events.map(({ data }) => data.appId);
    await handle(ids);
    handled.push(ids);
  };
  server.addHandler(TOPIC, handler, true);
  await server.listen(() => {});
  opened.push(server);
  return { transport, server, handled };
}

/** Events with one key go to one partition. Like the outbox, it tries again while the topics are being made. */
function publish(transport, ids, keyOf = () => 'one') {
  const events = ids.map((id) => ({
    topic: TOPIC,
    key: keyOf(id),
    data: { agentId: keyOf(id), appId: id },
    trace: traceFrom(),
  }));
  return eventually(() => transport.publish(events).then(() => true));
}

const numbered = (count, from = 0) => Array.from({ length: count }, (_, index) => String(from + index));
const caughtUp = (server) => eventually(async () => (await server.report()).lag[TOPIC] === 0);

test('events from before a service first started arrive in order, in batches', async () => {
  await publish(openTransport(), numbered(1200));
  const { server, handled } = await startReplica();
  await caughtUp(server);
  expect(handled.flat()).toEqual(numbered(1200));
  expect(handled.length).toBeLessThan(10);
});

test('a message that can never succeed becomes a dead letter and blocks nothing', async () => {
  const { transport, server, handled } = await startReplica(async (ids) => {
    if (ids.includes('7')) throw new TypeError('never');
  });
  await publish(transport, numbered(20));
  const broker = new Broker(options);
  const messages = ['{not json', 'null', null].map((value) => ({ key: 'one', value }));
  await broker.send([{ topic: broker.nameOf(TOPIC), messages }]);
  await broker.disconnect();
  await publish(transport, ['20']);
  await caughtUp(server);

  expect(handled.flat()).toEqual(numbered(21).filter((id) => id !== '7'));
  const letters = await transport.deadLetters.list();
  expect(letters.map(({ cause, value }) => [cause, value])).toEqual([
    ['TypeError', '{"agentId":"one","appId":"7"}'],
    ['NotAnEvent', '{not json'],
    ['NotAnEvent', 'null'],
    ['NotAnEvent', ''],
  ]);
  await transport.deadLetters.remove([letters[0].id]);
  expect(await transport.deadLetters.list()).toEqual(letters.slice(1));
});

test('an outage is waited out, shows as lag, and sets nothing aside', async () => {
  let refusals = 0;
  let down = true;
  const { transport, server, handled } = await startReplica(async () => {
    if (down && ++refusals) throw unavailable('The database');
  });
  await publish(transport, numbered(3));
  await eventually(() => refusals > 3);
  expect(await server.report()).toEqual({ connected: true, deadLettered: 0, lag: { [TOPIC]: 3 } });
  down = false;
  await caughtUp(server);
  expect(handled.flat()).toEqual(numbered(3));
});

test('a handler that outlasts the session gets its event once', async () => {
  let calls = 0;
  const { transport, server } = await startReplica(() => setTimeout(++calls && SESSION_SECONDS * 1500));
  await publish(transport, ['slow']);
  await caughtUp(server);
  expect(calls).toBe(1);
});

test('replicas that join and leave share the events and lose none', async () => {
  const first = await startReplica();
  const second = await startReplica();
  let sent = 0;
  const sendMore = () => publish(first.transport, numbered(10, (sent += 10) - 10), (id) => id);
  await eventually(async () => (await sendMore()) && first.handled.length > 0 && second.handled.length > 0);
  await first.server.close();
  await sendMore();
  await caughtUp(second.server);
  expect(new Set([...first.handled, ...second.handled].flat())).toEqual(new Set(numbered(sent)));
});
