import { MINUTE } from '../calendar.js';
import type { SleepRecord, SleepStage } from '../records.js';

export type Stage = [start: number, end: number, stage: SleepStage];
export type SleepTotals = Pick<SleepRecord, 'asleepMin' | 'inBedMin' | 'lightMin' | 'deepMin' | 'remMin' | 'awakeMin'>;

/** Where stages overlap, the one that says more wins. */
const MOST_TELLING_FIRST: SleepStage[] = ['awake', 'deep', 'rem', 'light', 'asleep', 'in_bed'];

export function isAsleep(stage: SleepStage): boolean {
  return stage !== 'awake' && stage !== 'in_bed';
}

/** Minutes in each stage, with every moment counted once. What the timeline cannot tell is null. */
export function stageTotals(stages: readonly Stage[]): SleepTotals {
  const edges = stages
    .filter(([start, end]) => end > start)
    .flatMap(([start, end, stage]) => [
      { at: start, stage, change: 1 },
      { at: end, stage, change: -1 },
    ])
    .sort((a, b) => a.at - b.at);
  const open = { awake: 0, deep: 0, rem: 0, light: 0, asleep: 0, in_bed: 0 };
  const time = { ...open };
  let before = 0;
  for (const { at, stage, change } of edges) {
    const current = MOST_TELLING_FIRST.find((name) => open[name] > 0);
    if (current) time[current] += at - before;
    open[stage] += change;
    before = at;
  }

  const staged = time.light + time.deep + time.rem;
  const asleep = staged + time.asleep;
  const minutes = (known: number, length: number): number | null => (known > 0 ? length / MINUTE : null);
  return {
    asleepMin: minutes(asleep, asleep),
    inBedMin: minutes(edges.length, asleep + time.awake + time.in_bed),
    lightMin: minutes(staged, time.light),
    deepMin: minutes(staged, time.deep),
    remMin: minutes(staged, time.rem),
    awakeMin: minutes(staged + time.awake, time.awake),
  };
}
