import { equal } from 'node:assert';
import { setTimeout } from 'node:timers/promises';
import { addTrigger, connect, deliver, endOf, eventually, ok, type App, type ClusterKeely } from '@keely/testing';
import { median, percentile, printTable } from '../lib/figures.js';

const SENDERS = 16;
/** Long enough for a run to end, so that the next finds the cluster idle and no polling disturbs it. */
const IDLE_MS = 150;
const STEP = { id: 'day', tool: 'list_nights' };

/** Runs whose one step reads the API under a person's grant: many at once, and then one at a time. */
export async function measureRunning(keely: ClusterKeely, app: App, runs: number): Promise<void> {
  const { id: person } = await connect(app.owner, app, ['nights']);
  const trigger = await addTrigger(app, { person }, [STEP]);
  const hook = { ...trigger, url: `${keely.replicas['triggers-ingest'][0]!.url}/hooks/${trigger.id}` };

  async function finishedPerSecond(count: number): Promise<number> {
    const began = new Date().toISOString();
    let left = count;
    const send = async (): Promise<void> => {
      while (left-- > 0) await ok(deliver(hook));
    };
    await Promise.all(Array.from({ length: SENDERS }, send));
    const { succeeded, last } = await eventually(async () => {
      const [tally] = await keely.sql(`SELECT count(finished_at)::int AS ended, max(finished_at) AS last,
        count(*) FILTER (WHERE status = 'succeeded')::int AS succeeded FROM runner.runs WHERE created_at >= '${began}'`);
      return tally.ended === count && tally;
    }, 900_000);
    equal(succeeded, count);
    return count / ((Date.parse(last) - Date.parse(began)) / 1000);
  }

  async function msToFirstStep(): Promise<number> {
    const { runId } = await ok(deliver(hook));
    const acceptedAt = Date.now();
    await setTimeout(IDLE_MS);
    return Date.parse((await endOf(app, runId)).steps[0].startedAt) - acceptedAt;
  }

  // To warm up.
  await finishedPerSecond(Math.ceil(runs / 4));
  const perSecond = await finishedPerSecond(runs);
  const delays: number[] = [];
  while (delays.length < runs / 10) delays.push(await msToFirstStep());
  printTable([
    {
      'Finished one-step runs a second': perSecond,
      '202 to first step, median (ms)': median(delays),
      'p99 (ms)': percentile(delays, 0.99),
    },
  ]);
}
