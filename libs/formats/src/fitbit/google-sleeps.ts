import { MINUTE, type SleepRecord, type SleepStage } from '@keely/history';
import { RANGES, rounded } from '../rows/numbers.js';
import { sleepOf } from '../rows/records.js';
import { spanBetween, type Row } from '../rows/row.js';
import { type Moment } from '../rows/times.js';
import { fromWallClock } from '../rows/zones.js';
import type { Coverage } from './coverage.js';
import { stageNamed, timeline, type Stages } from './sleeps.js';

interface Gathered {
  sleep: SleepRecord;
  version: string;
  /** What to add to a written time to get the true one. */
  shift: number;
  pieces: Stages;
}

const MAX_SLEEPS = 50_000;
const MAX_PIECES = 1_000_000;

/** Joins `UserSleeps` to `UserSleepStages`. Their ids are too long for a number, so they stay text. */
export class GoogleSleeps {
  private readonly byId = new Map<string, Gathered>();
  private pieces = 0;

  constructor(private readonly coverage: Coverage) {}

  addSleep(row: Row, timeZone: string): void {
    row.checkLimit(this.byId.size, MAX_SLEEPS, 'sleeps');
    const span = spanBetween(momentOf(row, 'start', timeZone), momentOf(row, 'end', timeZone));
    const sleep = sleepOf('fitbit', span, {
      main: null,
      asleepMin: row.number('minutes_asleep', RANGES.minutes),
      inBedMin: row.number('minutes_in_sleep_period', RANGES.minutes),
      lightMin: null,
      deepMin: null,
      remMin: null,
      awakeMin: row.number('minutes_awake', RANGES.minutes),
      stages: null,
      vitals: null,
    });
    if (!this.coverage.admits('sleep', Date.parse(sleep.date), true)) return;
    const version = row.text('algorithm_version') ?? '';
    const shift = span.start - row.moment('sleep_start', 0).at;
    // The start keeps two sleeps apart even when a spreadsheet has rounded their ids to the same number.
    const id = row.text('sleep_id') ?? '';
    this.byId.set(this.byId.has(id) ? `${id} ${span.start}` : id, { sleep, version, shift, pieces: [] });
  }

  addStage(row: Row): void {
    const owner = this.byId.get(row.text('sleep_id') ?? '');
    if (!owner) return void this.coverage.silenced++;
    row.checkLimit(++this.pieces, MAX_PIECES, 'sleep stages');
    const stage = stageNamed(row.text('sleep_stage_type'));
    const at = (field: string): number => row.moment(field, 0).at + owner.shift;
    if (stage) owner.pieces.push([at('sleep_stage_start'), at('sleep_stage_end'), stage]);
  }

  /** Most sleeps are there once for each version of Fitbit's algorithm, and the newest is kept. */
  records(): SleepRecord[] {
    const kept: Gathered[] = [];
    for (const next of [...this.byId.values()].sort((a, b) => a.sleep.start - b.sleep.start)) {
      const previous = kept.at(-1);
      if (!previous || previous.sleep.end <= next.sleep.start) kept.push(next);
      else if (next.version > previous.version) kept[kept.length - 1] = next;
    }
    return kept.map(({ sleep, pieces }) => withStages(sleep, timeline(pieces, sleep)));
  }
}

/**
 * Every time ends in `+0000`. That is true in exports that have an `algorithm_version`; in earlier ones, and in old
 * rows that claim an offset of zero, the digits are the local clock.
 */
function momentOf(row: Row, edge: 'start' | 'end', timeZone: string): Moment {
  const { at } = row.moment(`sleep_${edge}`, 0);
  const offsetMin = row.offset(`${edge}_utc_offset`);
  if (!offsetMin) return fromWallClock(at, timeZone);
  return { at: row.has('algorithm_version') ? at : at - offsetMin * MINUTE, offsetMin };
}

function withStages(sleep: SleepRecord, stages: Stages | null): SleepRecord {
  if (!stages?.some(([, , stage]) => stage === 'light')) return { ...sleep, stages };
  const total = (wanted: SleepStage): number =>
    rounded(stages.reduce((sum, [start, end, stage]) => (stage === wanted ? sum + end - start : sum), 0) / MINUTE);
  return { ...sleep, stages, lightMin: total('light'), deepMin: total('deep'), remMin: total('rem') };
}
