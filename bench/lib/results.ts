import type { Result } from './benchmark.js';
import type { CpuByProcess } from './cpu.js';
import { spell, sum } from './figures.js';

const withUnit = (value: number, unit: string): string => spell(value) + (/^\w|^µ/.test(unit) ? ` ${unit}` : unit);

export function plain(figure: string, value: number, unit = ''): Result {
  return { figure, measured: withUnit(value, unit) };
}

export function atLeast(least: number, figure: string, value: number, unit = ''): Result {
  return { ...plain(figure, value, unit), goal: { text: `at least ${withUnit(least, unit)}`, met: value >= least } };
}

export function atMost(most: number, figure: string, value: number, unit = ''): Result {
  const text = most === 0 ? 'none' : `at most ${withUnit(most, unit)}`;
  return { ...plain(figure, value, unit), goal: { text, met: value <= most } };
}

export function cpuCost(figure: string, microseconds: CpuByProcess): Result {
  const shares = Object.entries(microseconds).map(([name, share]) => `${name} ${spell(share)}`);
  return { figure, measured: `${withUnit(sum(Object.values(microseconds)), 'µs')}: ${shares.join(', ')}` };
}
