import { clockMinutes, duration, HOUR, MINUTE, overlap } from '../calendar.js';
import { bySource, fullest, groupAccounts, measured, most, ranked, watchFirst, wholeFirst } from '../precedence.js';
import type { HealthRecord, SleepRecord, Source } from '../records.js';
import { joinPieces } from './sleep-pieces.js';
import { stageTotals } from './stages.js';

/** One real sleep: the winning account of it, and every account, the winner first. */
export interface Sleep extends SleepRecord {
  main: boolean;
  accounts: SleepRecord[];
}

/** Two devices' clocks and roundings may make sleeps that follow each other overlap by this much. */
const SLACK = 5 * MINUTE;
const ALWAYS_MAIN = 3 * HOUR;
const SMALL_HOURS_END_MIN = 7 * 60;

function sameSleep(a: SleepRecord, b: SleepRecord): boolean {
  return overlap(a, b) > Math.min(SLACK, duration(a) / 2, duration(b) / 2);
}

function withTotals(sleep: SleepRecord): SleepRecord {
  const timeline = stageTotals(sleep.stages ?? []);
  return {
    ...sleep,
    asleepMin: measured(sleep.asleepMin) ?? timeline.asleepMin,
    inBedMin: measured(sleep.inBedMin) ?? timeline.inBedMin,
    lightMin: sleep.lightMin ?? timeline.lightMin,
    deepMin: sleep.deepMin ?? timeline.deepMin,
    remMin: sleep.remMin ?? timeline.remMin,
    awakeMin: sleep.awakeMin ?? timeline.awakeMin,
  };
}

/** For a sleep that no maker called a night or a nap. */
function looksMain(sleep: SleepRecord, all: SleepRecord[]): boolean {
  if (duration(sleep) >= ALWAYS_MAIN) return true;
  const [from, to] = clockMinutes(sleep, sleep.date);
  if (from >= SMALL_HOURS_END_MIN || to <= 0) return false;
  return (
    duration(sleep) >= HOUR || !all.some((other) => other.date === sleep.date && duration(other) > duration(sleep))
  );
}

/** Every sleep in the records once, in order of time. */
export function mergeSleeps(records: readonly HealthRecord[], sourceOrder: readonly Source[]): Sleep[] {
  const accounts = [
    ...records
      .filter((record) => record.kind === 'sleep')
      .filter((sleep) => duration(sleep) > 0)
      .map(withTotals),
    ...joinPieces(records.filter((record) => record.kind === 'sleep_pieces')),
  ];
  const knowsSleep = ({ asleepMin }: SleepRecord): boolean => asleepMin !== null;
  const best = ranked(
    accounts,
    most(knowsSleep),
    wholeFirst(accounts, accounts.filter(knowsSleep), sameSleep),
    bySource(sourceOrder),
    most(({ deepMin }) => deepMin !== null),
    watchFirst,
    fullest,
    most(({ vitals }) => Object.values(vitals ?? {}).filter((value) => value !== null).length),
    most(duration),
  );
  const groups = groupAccounts(best, sameSleep);
  const winners = groups.map(([winner]) => winner);
  return groups.flatMap((group) => {
    const [winner] = group;
    const main = winner.main ?? looksMain(winner, winners);
    // Time in bed alone may stand for a night, but it does not show that anyone took a nap.
    const onlyLayDown = !main && winner.main === null && !knowsSleep(winner) && winner.inBedMin !== null;
    return onlyLayDown ? [] : { ...winner, main, accounts: group };
  });
}
