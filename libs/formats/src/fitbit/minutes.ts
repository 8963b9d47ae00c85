import { DAY, MINUTE, type DayRecord, type SourceRecord } from '@keely/history';
import { stepDays } from '../rows/records.js';
import type { SamplePacker } from '../sample-packer.js';
import { dateAt, offsetsIn } from '../rows/zones.js';

const MINUTES_A_DAY = DAY / MINUTE;
const WAITING_MINUTES = 20 * MINUTES_A_DAY;

/** Steps by the minute. A minute that is there twice, from two devices or two files, counts once. */
export class StepMinutes {
  private readonly days = new Map<number, Uint16Array>();

  /** Fitbit also writes zeros while it is not worn, so they are not kept and such a day stays unmeasured. */
  add(at: number, steps: number): void {
    if (steps === 0) return;
    const day = at - (at % DAY);
    const minutes = this.days.get(day) ?? new Uint16Array(MINUTES_A_DAY);
    const minute = Math.floor((at - day) / MINUTE);
    minutes[minute] = Math.max(minutes[minute] ?? 0, steps);
    this.days.set(day, minutes);
  }

  *packed(samples: SamplePacker): Generator<SourceRecord[]> {
    for (const [day, minutes] of this.days) {
      minutes.forEach((steps, minute) => {
        if (steps > 0) samples.addSample(null, 'steps', day + minute * MINUTE, steps, day + (minute + 1) * MINUTE);
      });
      yield samples.overflow();
    }
  }

  /** The totals as Fitbit showed them, from midnight to midnight in the profile's zone. */
  totals(timeZone: string): DayRecord[] {
    const offsetAt = offsetsIn(timeZone);
    const totals = new Map<string, number>();
    for (const [day, minutes] of this.days) {
      minutes.forEach((steps, minute) => {
        if (steps === 0) return;
        const date = dateAt(day + minute * MINUTE, offsetAt);
        totals.set(date, (totals.get(date) ?? 0) + steps);
      });
    }
    return stepDays('fitbit', totals);
  }
}

/** Averages heart rate by the minute: a reading every few seconds is ten million a year, and no score is that fine. */
export class HeartMinutes {
  private readonly minutes = new Map<number, { sum: number; count: number }>();

  constructor(private readonly samples: SamplePacker) {}

  add(at: number, bpm: number): void {
    const minute = Math.floor(at / MINUTE);
    const known = this.minutes.get(minute);
    if (known) {
      known.sum += bpm;
      known.count += 1;
      return;
    }
    if (this.minutes.size >= WAITING_MINUTES) this.flush();
    this.minutes.set(minute, { sum: bpm, count: 1 });
  }

  flush(): void {
    for (const [minute, { sum, count }] of this.minutes) {
      this.samples.addSample(null, 'heart_rate', minute * MINUTE, Math.round(sum / count));
    }
    this.minutes.clear();
  }
}
