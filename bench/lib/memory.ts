import { readFileSync } from 'node:fs';
import type { Program } from '@keely/testing';
import { sum } from './figures.js';

/** Resident, threads included. Linux only. */
export function megabytesOf(programs: Program[]): number {
  const sizes = programs.map(({ pid }) => /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]);
  return (sum(sizes.map(Number)) * 1024) / 1e6;
}
