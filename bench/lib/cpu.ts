import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import type { ServiceName } from '@keely/scopes';
import type { ClusterKeely, Servers } from '@keely/testing';

/** By the name that a report gives them. */
export type Processes = Record<string, { pid: number | undefined }[]>;
export type CpuByProcess = Record<string, number>;

const TICKS_A_SECOND = Number(execFileSync('getconf', ['CLK_TCK']));

interface Usage {
  pid: number;
  parent: number;
  ticks: number;
}

function usageOf(pid: string): Usage[] {
  try {
    // The fields after the program's name, which may hold spaces.
    const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)!.split(' ').map(Number);
    return [{ pid: Number(pid), parent: fields[1]!, ticks: fields.slice(11, 15).reduce((sum, each) => sum + each) }];
  } catch {
    // It ended while the list was being read.
    return [];
  }
}

/** The CPU time that these processes and all their descendants, ended or not, have used so far. Linux only. */
function cpuSeconds(...pids: number[]): number {
  const all = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap(usageOf);
  const withChildren = ({ pid, ticks }: Usage): number =>
    all.filter(({ parent }) => parent === pid).reduce((sum, child) => sum + withChildren(child), ticks);
  return (
    all.filter(({ pid }) => pids.includes(pid)).reduce((sum, each) => sum + withChildren(each), 0) / TICKS_A_SECOND
  );
}

/** Starts counting. What it returns gives the microseconds used since, for each of `count` things done. */
export function countCpu(processes: Processes): (count: number) => CpuByProcess {
  const read = (): number[] => Object.values(processes).map((group) => cpuSeconds(...group.map(({ pid }) => pid!)));
  const [names, before] = [Object.keys(processes), read()];
  return (count) => Object.fromEntries(read().map((now, n) => [names[n], ((now - before[n]!) * 1e6) / count]));
}

/** These services' replicas, and the servers under them. */
export function processesOf(keely: ClusterKeely, servers: Servers, ...services: ServiceName[]): Processes {
  return {
    ...Object.fromEntries(services.map((service) => [service, keely.replicas[service]])),
    PostgreSQL: [servers.postgres],
    Redis: [servers.redis],
    Kafka: [servers.kafka],
  };
}
