import { clamp, mean, round } from './arithmetic.js';

/** How far above its normal a heart rate must be to score 100. */
const AWAKE_RANGE_BPM = 30;
const ASLEEP_RANGE_BPM = 15;
const MOMENT_LEVEL = 50;
const MOMENT_MIN = 10;
const ENOUGH_STILL_MIN = 120;

/** The heart rate of each minute of a day, with 0 unless the person was measured, awake and still. */
export type StillMinutes = Uint8Array;

export interface DayStress {
  level: number;
  /** `from` and `to` count minutes from the day's start; `to` is the first minute after the moment. */
  moments: { from: number; to: number; level: number }[];
}

function level(bpm: number, usualBpm: number, rangeBpm: number): number {
  return 100 * clamp((bpm - usualBpm) / rangeBpm, 0, 1);
}

/** The day's median still heart rate, which the waking normal is learnt from. Null if too few minutes are known. */
export function stillHeartRate(minutes: StillMinutes): number | null {
  const known = minutes.filter((bpm) => bpm > 0).sort();
  return known.length < ENOUGH_STILL_MIN ? null : (known[known.length >> 1] ?? null);
}

/** For a day that has a `stillHeartRate`. */
export function dayStress(minutes: StillMinutes, usualBpm: number): DayStress {
  const levels: number[] = [];
  const moments: DayStress['moments'] = [];
  let raised: number[] = [];
  // One minute past the end, to close a moment that runs up to midnight.
  for (let minute = 0; minute <= minutes.length; minute++) {
    const bpm = minutes[minute] ?? 0;
    const now = level(bpm, usualBpm, AWAKE_RANGE_BPM);
    if (bpm > 0) levels.push(now);
    if (now >= MOMENT_LEVEL) {
      raised.push(now);
    } else if (raised.length > 0) {
      if (raised.length >= MOMENT_MIN)
        moments.push({ from: minute - raised.length, to: minute, level: round(mean(raised)) });
      raised = [];
    }
  }
  return { level: round(mean(levels)), moments };
}

export function nightStress(sleepingBpm: number, usualBpm: number): number {
  return round(level(sleepingBpm, usualBpm, ASLEEP_RANGE_BPM));
}
