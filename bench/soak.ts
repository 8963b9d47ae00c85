import { setTimeout } from 'node:timers/promises';
import { SERVICES, type ServiceName } from '@keely/scopes';
import type { ClusterKeely } from '@keely/testing';
import type { Benchmark } from './lib/benchmark.js';
import { withCluster } from './lib/clusters.js';
import { countCpu } from './lib/cpu.js';
import { median, percentile, printTable, sum } from './lib/figures.js';
import { megabytesOf } from './lib/memory.js';
import { MixedLoad } from './lib/mixed-load.js';
import { atMost, plain } from './lib/results.js';

const STRETCHES = 10;
const SAMPLES_IN_A_STRETCH = 15;
const IDLE_SECONDS = 20;

type Memory = Record<ServiceName, number>;

/** Each service's median in each stretch, which evens out the garbage collector's sawtooth. */
async function watchMemory({ replicas }: ClusterKeely, minutes: number): Promise<Memory[]> {
  const stretches: Memory[] = [];
  while (stretches.length < STRETCHES) {
    const samples: number[][] = [];
    while (samples.length < SAMPLES_IN_A_STRETCH) {
      await setTimeout((minutes * 60_000) / STRETCHES / SAMPLES_IN_A_STRETCH);
      samples.push(SERVICES.map((service) => megabytesOf(replicas[service])));
    }
    const medians = SERVICES.map((service, n) => [service, median(samples.map((sample) => sample[n]!))]);
    stretches.push(Object.fromEntries(medians));
  }
  printTable(stretches.map((memory, n) => ({ 'MB, to minute': ((n + 1) * minutes) / STRETCHES, ...memory })));
  return stretches;
}

async function idlePercent({ replicas }: ClusterKeely): Promise<number> {
  // The load's garbage is collected first.
  await setTimeout(IDLE_SECONDS * 500);
  const cpuFor = countCpu(replicas);
  await setTimeout(IDLE_SECONDS * 1000);
  const percents = cpuFor(IDLE_SECONDS * 10_000);
  printTable([{ Idle: '% of a core', ...percents }]);
  return sum(Object.values(percents));
}

/** Mixed load for a long while, and then none. */
export const soak: Benchmark = {
  run: (bench) =>
    withCluster(bench, {}, async (keely) => {
      const load = await MixedLoad.start(keely);
      const watching = watchMemory(keely, bench.minutes);
      const { requests, mended, failed, lost, timesMs } = await load.until(watching);
      const stretches = await watching;
      // Heaps and compiled code take the first half to reach their working size.
      const [middle, last] = [stretches[STRETCHES / 2 - 1]!, stretches.at(-1)!];
      const growth = Math.max(...SERVICES.map((service) => (last[service] / middle[service] - 1) * 100));
      return [
        plain('Mixed requests a second', requests / bench.minutes / 60),
        plain('Their p99', percentile(timesMs, 0.99), 'ms'),
        atMost(0, 'Failed, lost or doubled', mended + failed + lost),
        plain('Memory of the five services', sum(Object.values(last)), 'MB'),
        atMost(10, 'Most that a service grew in the second half', growth, '%'),
        atMost(10, 'Share of a core that the five use when idle', await idlePercent(keely), '%'),
      ];
    }),
};
