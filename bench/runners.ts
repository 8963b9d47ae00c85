import { setTimeout } from 'node:timers/promises';
import { SERVICES } from '@keely/scopes';
import {
  allowModel,
  connect,
  ok,
  registerApp,
  startModel,
  type ClusterKeely,
  type Hook,
  type ScriptedModel,
} from '@keely/testing';
import type { Bench, Benchmark, Result } from './lib/benchmark.js';
import { withCluster } from './lib/clusters.js';
import { countCpu, processesOf } from './lib/cpu.js';
import { percentile } from './lib/figures.js';
import { atLeast, cpuCost, plain } from './lib/results.js';
import { finishRuns } from './lib/runs.js';
import { ratio, takeTurns, type Contender } from './lib/turns.js';

const APPS = 4;
/** In turn. With one fixed time the runs would end in waves, and a pass would count waves. */
const ANSWER_MS = [1000, 1750, 1250, 2000, 1500];
/** Enough to keep two runners full through the middle half of a pass. */
const RUNS = 400;

async function modelHook(keely: ClusterKeely, model: ScriptedModel): Promise<Hook> {
  const app = await registerApp(keely);
  const { id: person } = await connect(app.owner, app, ['nights']);
  const definition = {
    instructions: 'Say good morning.',
    model: await allowModel(keely, app, model),
    concurrency: 100,
  };
  const agent = await ok(app.post('/v1/agents', { name: 'Slow', ...definition }));
  return ok(app.post(`/v1/agents/${agent.id}/triggers`, { kind: 'webhook', person }));
}

async function contender(
  name: string,
  keely: ClusterKeely,
  model: ScriptedModel,
  { servers }: Bench,
): Promise<Contender> {
  const hooks = await Promise.all(Array.from({ length: APPS }, () => modelHook(keely, model)));
  return {
    name,
    async pass(round) {
      const runs = round === 0 ? RUNS / 4 : RUNS;
      const cpuFor = countCpu(processesOf(keely, servers, ...SERVICES));
      const endedMs = await finishRuns(keely, hooks, runs);
      // The middle half, since workers stand idle at both ends of a pass.
      const seconds = (percentile(endedMs, 0.75) - percentile(endedMs, 0.25)) / 1000;
      return { perSecond: runs / 2 / seconds, p99Ms: percentile(endedMs, 0.99), cpu: cpuFor(runs) };
    },
  };
}

async function compare(bench: Bench, single: ClusterKeely, double: ClusterKeely): Promise<Result[]> {
  let turn = 0;
  const model = await startModel(() => setTimeout(ANSWER_MS[turn++ % ANSWER_MS.length], { text: 'Good morning.' }));
  const { one, two } = await takeTurns(bench.rounds, {
    one: await contender('One runner', single, model, bench),
    two: await contender('Two runners', double, model, bench),
  }).finally(() => model.close());
  return [
    plain('Slow runs a second, one runner', one.perSecond),
    atLeast(1.8, 'Two runners against one', ratio(two, one), 'times'),
    cpuCost('CPU for a run with one model call', one.cpu),
  ];
}

/** Runs that wait on a slow model, with one runner and with two. */
export const runners: Benchmark = {
  run: (bench) =>
    withCluster(bench, {}, (single) =>
      withCluster(bench, { replicas: { 'agent-runner': 2 } }, (double) => compare(bench, single, double)),
    ),
};
