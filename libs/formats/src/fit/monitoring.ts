import type { HealthRecord } from '@keely/history';
import { type Device, isPlausibleRestingHr, measuredMorning } from '../measured-records.js';
import { isPlausible, isPlausibleSpan } from '../sample-packer.js';
import { dateAt } from '../rows/zones.js';
import { FIT_EPOCH } from './clock.js';
import { addSample, type Recording } from './recording.js';

/** The activity types whose cycles are strides. For the others they are strokes or turns of the pedals. */
const ON_FOOT = new Map<number | string, 'running' | 'walking'>([
  [1, 'running'],
  [6, 'walking'],
  ['running', 'running'],
  ['walking', 'walking'],
]);
/** A short timestamp this little behind the last one is a message out of order, not 17 hours of silence. */
const OUT_OF_ORDER_S = 3600;

interface Day {
  origin: Device;
  date: string;
  ended: boolean;
  walking: number;
  running: number;
  resting: { instant: number; bpm: number } | null;
}

/** Garmin's all-day files. A day is spread over several, each of which carries on the totals of the one before. */
export class MonitoringDays {
  private readonly days = new Map<string, Day>();

  read(recording: Recording): void {
    const { messages, clock, origin } = recording;
    let instant = clock.instant(messages.monitoring_info?.[0]?.timestamp ?? messages.file_id?.[0]?.time_created);
    const opened = instant;
    const totals = new Map<string, number>();
    const walked = new Map<number, { start: number; steps: number }>();
    // Each activity message closes the stretch that began at the one before.
    let [stretchStart, stretchEnd] = [instant, instant];

    for (const message of messages.monitoring ?? []) {
      if (message.timestamp16 !== undefined) instant = rolledForward(instant, message.timestamp16);
      else if (message.timestamp) instant = clock.instant(message.timestamp);
      addSample(recording, 'heart_rate', instant, message.heart_rate);

      const packed = message.current_activity_type_intensity;
      const activity = message.activity_type ?? (packed === undefined ? undefined : packed & 0x1f);
      if (activity === undefined || !isPlausibleSpan(instant, instant)) continue;
      if (instant > stretchEnd) [stretchStart, stretchEnd] = [stretchEnd, instant];
      const type = ON_FOOT.get(activity);
      const steps = (message.cycles ?? NaN) * 2;
      if (!type || !isPlausible('steps', steps)) continue;

      const day = this.dayAt(recording, instant);
      day[type] = Math.max(day[type], steps);
      day.ended ||= dateAt(instant, clock.offsetAt) !== day.date;
      // In a file that begins during the day, the first total holds the steps of earlier files.
      const before = totals.get(day.date + type) ?? (dateAt(opened - 1, clock.offsetAt) < day.date ? 0 : steps);
      totals.set(day.date + type, Math.max(before, steps));
      if (steps > before) {
        walked.set(stretchEnd, { start: stretchStart, steps: (walked.get(stretchEnd)?.steps ?? 0) + steps - before });
      }
    }
    for (const [end, { start, steps }] of walked) recording.packer.addSample(origin.device, 'steps', start, steps, end);
    this.readRestingHr(recording);
  }

  records(): HealthRecord[] {
    return [...this.days.values()].flatMap(({ origin, date, ended, walking, running, resting }) => {
      const records: HealthRecord[] = resting ? [measuredMorning(origin, date, { restingHr: resting.bpm })] : [];
      // A watch in a drawer still writes totals, of 0.
      const steps = walking + running;
      if (steps === 0) return records;
      return [
        ...records,
        { kind: 'day', ...origin, date, open: !ended, steps, sourceLoad: null, avgHr: null, maxHr: null },
      ];
    });
  }

  /** The message's other figure, `resting_heart_rate`, is the mean of a week. */
  private readRestingHr(recording: Recording): void {
    for (const { timestamp, current_day_resting_heart_rate: bpm = 0 } of recording.messages.monitoring_hr_data ?? []) {
      const instant = recording.clock.instant(timestamp);
      if (!isPlausibleSpan(instant, instant) || !isPlausibleRestingHr(bpm)) continue;
      const day = this.dayAt(recording, instant);
      if (!day.resting || (instant - day.resting.instant || day.resting.bpm - bpm) > 0) day.resting = { instant, bpm };
    }
  }

  /** A total stamped at midnight closes the day before. */
  private dayAt({ origin, clock }: Recording, instant: number): Day {
    const date = dateAt(instant - 1, clock.offsetAt);
    const key = `${date} ${origin.device}`;
    if (!this.days.has(key)) this.days.set(key, { origin, date, ended: false, walking: 0, running: 0, resting: null });
    return this.days.get(key)!;
  }
}

/** Most messages carry only the low 16 bits of their time. The library loses those before the first full time. */
function rolledForward(instant: number, low16: number): number {
  const ahead = (low16 - (instant - FIT_EPOCH) / 1000) & 0xffff;
  return instant + (ahead > 0xffff - OUT_OF_ORDER_S ? ahead - 0x10000 : ahead) * 1000;
}
