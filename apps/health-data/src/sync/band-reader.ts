import {
  isPlausibleSpan,
  isWithin,
  measuredWorkout,
  offsetsIn,
  RANGES,
  SamplePacker,
  SkipTally,
  sportNamed,
  type OffsetAt,
} from '@keely/formats';
import { MINUTE, localDate, type HealthRecord, type SleepRecord } from '@keely/history';
import type { Skipped } from '../imports/import.dto.js';
import type { SyncPost, SyncSample, SyncSleep, SyncWorkout } from './sync.dto.js';

const CLOCK_SLACK = 24 * 60 * MINUTE;
const MOST_OFFSET_MIN = 14 * 60;
const IMPLAUSIBLE = 'has a value or a time that no person could have had';
const FUTURE = 'is more than a day in the future: check the clock';

/** Reads a checked post into source records. A band cannot mend a wrong reading, so one is left out and not refused. */
class BandReader {
  readonly records: HealthRecord[] = [];
  readonly packer = new SamplePacker('band', Infinity);
  readonly skips = new SkipTally();
  private readonly homeOffset: OffsetAt;

  constructor(
    private readonly device: string | null,
    timeZone: string,
    private readonly now: number,
  ) {
    this.homeOffset = offsetsIn(timeZone);
  }

  sample({ type, at, end, value, values }: SyncSample, where: string): void {
    let start = Date.parse(at);
    if (this.isFuture(start, type, where)) return;
    for (const reading of values ?? (typeof value === 'number' ? [value] : [])) {
      // A beat interval is stamped with the beat that ends it.
      if (values) start += Math.max(0, reading);
      const until = type === 'steps' && end ? Date.parse(end) : start;
      if (!this.packer.addSample(this.device, type, start, reading, until)) this.skip(`${type} ${IMPLAUSIBLE}`, where);
    }
  }

  sleep(sleep: SyncSleep, where: string): void {
    const [start, end] = [Date.parse(sleep.start), Date.parse(sleep.end)];
    if (this.isFuture(start, 'a sleep', where)) return;
    if (!isPlausibleSpan(start, end) || start === end) this.skip(`a sleep ${IMPLAUSIBLE}`, where);
    else if (sleep.stage) this.packer.addSleepPiece(this.device, start, end, sleep.stage, this.offsetOf(sleep.end));
    else this.records.push(this.wholeSleep(sleep, start, end, where));
  }

  workout(workout: SyncWorkout, where: string): void {
    const [start, end] = [Date.parse(workout.start), Date.parse(workout.end)];
    if (this.isFuture(start, 'a workout', where)) return;
    const record = measuredWorkout(
      { source: 'band', device: this.device },
      {
        sport: sportNamed(workout.sport ?? null),
        start,
        end,
        avgHr: workout.avg_hr,
        maxHr: workout.max_hr,
        distanceM: workout.distance_m,
      },
      (instant) => this.offsetOf(instant < end ? workout.start : workout.end),
    );
    if (record) this.records.push(record);
    else this.skip(`a workout ${IMPLAUSIBLE}`, where);
  }

  private wholeSleep(sleep: SyncSleep, start: number, end: number, where: string): SleepRecord {
    const measured = (field: keyof SyncSleep, range: { min: number; max: number }): number | null => {
      const value = sleep[field];
      if (typeof value !== 'number') return null;
      if (isWithin(value, range)) return value;
      this.skip(`${field} ${IMPLAUSIBLE}`, where);
      return null;
    };
    const stages = (sleep.stages ?? [])
      .map((piece): NonNullable<SleepRecord['stages']>[number] => [
        Math.max(start, Date.parse(piece.start)),
        Math.min(end, Date.parse(piece.end)),
        piece.stage,
      ])
      .filter(([from, to]) => from < to);
    if (stages.length < (sleep.stages?.length ?? 0)) this.skip('a stage is empty, or outside its sleep', where);
    const minutes = (end - start) / MINUTE;
    const hrvMs = measured('hrv_ms', RANGES.hrv);
    return {
      kind: 'sleep',
      source: 'band',
      device: this.device,
      date: localDate(end, this.offsetOf(sleep.end)),
      start,
      end,
      startOffsetMin: this.offsetOf(sleep.start),
      endOffsetMin: this.offsetOf(sleep.end),
      main: typeof sleep.nap === 'boolean' ? !sleep.nap : null,
      asleepMin: measured('asleep_min', { min: 0, max: minutes }),
      inBedMin: minutes,
      lightMin: null,
      deepMin: null,
      remMin: null,
      awakeMin: null,
      stages: stages.length > 0 ? stages : null,
      vitals: {
        hrvMs,
        hrvMethod: hrvMs === null ? null : 'rmssd',
        restingHr: measured('resting_hr', RANGES.restingHr),
        breathingRate: measured('breathing_rate', RANGES.breathingRate),
        skinTempC: measured('skin_temp_c', RANGES.skinTemp),
        skinTempDeltaC: null,
        sourceRecovery: null,
      },
    };
  }

  /** A time in UTC does not say where the person was, so their own zone stands in. */
  private offsetOf(time: string): number {
    const instant = Date.parse(time);
    const written = (Date.parse(time.replace(/[+-]\d\d:\d\d$/, 'Z')) - instant) / MINUTE;
    return written !== 0 && Math.abs(written) <= MOST_OFFSET_MIN ? written : this.homeOffset(instant);
  }

  private isFuture(instant: number, what: string, where: string): boolean {
    const isFuture = instant > this.now + CLOCK_SLACK;
    if (isFuture) this.skip(`${what} ${FUTURE}`, where);
    return isFuture;
  }

  private skip(reason: string, where: string): void {
    this.skips.add(reason, () => where);
  }
}

export function readBand(
  post: SyncPost,
  device: string | null,
  timeZone: string,
  now: number,
): { records: HealthRecord[]; skipped: Skipped[] } {
  const reader = new BandReader(device, timeZone, now);
  post.samples?.forEach((sample, index) => reader.sample(sample, `samples[${index}]`));
  post.sleeps?.forEach((sleep, index) => reader.sleep(sleep, `sleeps[${index}]`));
  post.workouts?.forEach((workout, index) => reader.workout(workout, `workouts[${index}]`));
  return { records: [...reader.records, ...reader.packer.finish()], skipped: reader.skips.list() };
}
