import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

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
export function cpuSeconds(...pids: number[]): number {
  const all = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap(usageOf);
  const withChildren = ({ pid, ticks }: Usage): number =>
    all.filter(({ parent }) => parent === pid).reduce((sum, child) => sum + withChildren(child), ticks);
  return (
    all.filter(({ pid }) => pids.includes(pid)).reduce((sum, each) => sum + withChildren(each), 0) / TICKS_A_SECOND
  );
}
