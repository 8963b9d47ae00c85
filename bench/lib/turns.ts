import type { CpuByProcess } from './cpu.js';
import { median, printTable, sum } from './figures.js';

export interface Pass {
  perSecond: number;
  p99Ms: number;
  /** Microseconds for each request. */
  cpu: CpuByProcess;
}

export interface Contender {
  name: string;
  pass(round: number): Promise<Pass>;
}

/** The medians of a contender's passes. */
export interface Standing extends Pass {
  rates: number[];
}

/** Node takes about this long to compile a service's hot paths while both cores are busy. */
const WARM_UP_ROUNDS = 3;

function standingOf(passes: Pass[]): Standing {
  const rates = passes.map(({ perSecond }) => perSecond);
  const cpu = Object.keys(passes[0]!.cpu).map((name) => [name, median(passes.map((pass) => pass.cpu[name]!))]);
  const p99Ms = median(passes.map((pass) => pass.p99Ms));
  return { rates, perSecond: median(rates), p99Ms, cpu: Object.fromEntries(cpu) };
}

/** Round by round, since passes that are close in time met the same machine. */
export const ratio = (of: Standing, to: Standing): number => median(of.rates.map((rate, n) => rate / to.rates[n]!));

/** The contenders take turns, so that a busy moment on the machine hits them alike. */
export async function takeTurns<Key extends string>(
  rounds: number,
  contenders: Record<Key, Contender>,
): Promise<Record<Key, Standing>> {
  const entries = Object.entries<Contender>(contenders);
  const passes = entries.map((): Pass[] => []);
  for (let round = 0; round < WARM_UP_ROUNDS + rounds; round++) {
    for (const [n, [, contender]] of entries.entries()) passes[n]!.push(await contender.pass(round));
  }
  const standings = passes.map((all) => standingOf(all.slice(WARM_UP_ROUNDS)));
  printTable(
    standings.map(({ perSecond, rates, p99Ms, cpu }, n) => ({
      Contender: entries[n]![1].name,
      'A second': perSecond,
      'Slowest pass': Math.min(...rates),
      'Fastest pass': Math.max(...rates),
      'p99 (ms)': p99Ms,
      'CPU for each (µs)': sum(Object.values(cpu)),
    })),
  );
  return Object.fromEntries(entries.map(([key], n) => [key, standings[n]])) as Record<Key, Standing>;
}
