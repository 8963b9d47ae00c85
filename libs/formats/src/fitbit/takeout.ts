import { MINUTE, type ProfileRecord, type SleepRecord, type SourceRecord, type WorkoutRecord } from '@keely/history';
import { IANAZone } from 'luxon';
import { RANGES, rounded, type Range } from '../rows/numbers.js';
import { morningOf } from '../rows/records.js';
import type { Row } from '../rows/row.js';
import { SamplePacker } from '../sample-packer.js';
import { Coverage } from './coverage.js';
import { readExercise, readGoogleExercise } from './exercises.js';
import { GoogleSleeps } from './google-sleeps.js';
import { isSecondCopy, type Kind } from './layouts.js';
import { HeartMinutes, StepMinutes } from './minutes.js';
import { readSleep } from './sleeps.js';

const MORNING_RANGES = {
  hrvMs: RANGES.hrv,
  restingHr: RANGES.restingHr,
  breathingRate: RANGES.breathingRate,
  skinTempC: RANGES.skinTemp,
} satisfies Record<string, Range>;
type Vital = keyof typeof MORNING_RANGES;

const MAX_SESSIONS = 200_000;
const STEPS_A_MINUTE: Range = { min: 0, max: 1000, whole: true };
const SEXES = new Map<string, ProfileRecord['sex']>([
  ['female', 'female'],
  ['male', 'male'],
]);

/** Reads the rows of one Takeout, in the order of `KINDS`, and holds what only makes sense across its files. */
export class Takeout {
  readonly coverage = new Coverage();
  private profileZone: string | null = null;
  private person: Pick<ProfileRecord, 'birthYear' | 'sex'> | null = null;
  private readonly seen = new Set<string>();
  private readonly samples = new SamplePacker('fitbit');
  private readonly steps = new StepMinutes();
  private readonly heart = new HeartMinutes(this.samples);
  private readonly googleSleeps = new GoogleSleeps(this.coverage);
  private readonly mornings = new Map<string, Partial<Record<Vital, { value: number; weight: number }>>>();

  constructor(private readonly ownZone: string) {}

  get zone(): string {
    return this.profileZone ?? this.ownZone;
  }

  read(kind: Exclude<Kind, 'sleep_score'>, row: Row): SourceRecord[] {
    const second = isSecondCopy(kind);
    row.checkLimit(this.seen.size, MAX_SESSIONS, 'sleeps and exercises');
    switch (kind) {
      case 'sleep':
        return this.once(readSleep(row, this.zone), 'sleep', second);
      case 'exercise':
      case 'google_exercise':
        return this.once((second ? readGoogleExercise : readExercise)(row, this.zone), 'exercise', second);
      case 'profile':
        this.readProfile(row);
        break;
      case 'google_sleep':
        this.googleSleeps.addSleep(row, this.zone);
        break;
      case 'google_stages':
        this.googleSleeps.addStage(row);
        break;
      case 'steps':
      case 'google_steps':
        this.readSteps(row, second);
        break;
      case 'heart_rate':
      case 'google_heart_rate':
        this.readHeartRate(row, second);
        break;
      case 'hrv_details':
        this.readHrvDetail(row);
        break;
      case 'resting_heart_rate':
        this.readVital('restingHr', row.object('value'), 'value', 'date', second);
        break;
      case 'google_resting_heart_rate':
        this.readVital('restingHr', row, 'beats per minute', 'timestamp', second);
        break;
      case 'hrv':
        this.readVital('hrvMs', row, 'rmssd', 'timestamp', second);
        break;
      case 'google_hrv':
        this.readVital('hrvMs', row, 'average heart rate variability milliseconds', 'timestamp', second);
        break;
      case 'breathing':
        this.readVital('breathingRate', row, 'daily_respiratory_rate', 'timestamp', second);
        break;
      case 'google_breathing':
        this.readVital('breathingRate', row, 'breaths per minute', 'timestamp', second);
        break;
      case 'temperature':
        this.readVital('skinTempC', row, 'nightly_temperature', 'sleep_end', second);
        break;
      case 'google_temperature':
        this.readVital('skinTempC', row, 'nightly temperature celsius', 'timestamp', second);
        break;
    }
    return this.samples.overflow();
  }

  *finish(): Generator<SourceRecord[]> {
    const sleeps = this.googleSleeps.records();
    const mornings = [...this.mornings].flatMap(([date, vitals]) =>
      morningOf('fitbit', date, Object.fromEntries(Object.entries(vitals).map(([name, { value }]) => [name, value]))),
    );
    // Without the profile, where the days divide is for the history to say.
    const days = this.profileZone ? this.steps.totals(this.profileZone) : [];
    yield [...sleeps, ...mornings, ...days, ...this.profile()];
    this.heart.flush();
    yield* this.steps.packed(this.samples);
    yield this.samples.finish();
  }

  /** Neighbouring files repeat a night. */
  private once(record: SleepRecord | WorkoutRecord, topic: 'sleep' | 'exercise', second: boolean): SourceRecord[] {
    const key = `${topic} ${record.start} ${record.end}`;
    if (!this.coverage.admits(topic, Date.parse(record.date), second) || this.seen.has(key)) return [];
    this.seen.add(key);
    return [record];
  }

  private readProfile(row: Row): void {
    const zone = row.text('timezone');
    if (zone && IANAZone.isValidZone(zone)) this.profileZone = zone;
    else row.note(`it names no known time zone, so times are read in ${this.ownZone}`);
    const year = Number(/\b(19|20)\d\d\b/.exec(row.text('date_of_birth') ?? '')?.[0]);
    this.person = {
      birthYear: year > 1900 && year < new Date().getUTCFullYear() ? year : null,
      sex: SEXES.get(row.text('gender')?.toLowerCase() ?? '') ?? null,
    };
  }

  /** The file does not say when it was written, so it gets a date that any other profile beats. */
  private profile(): ProfileRecord[] {
    if (!this.person?.birthYear && !this.person?.sex) return [];
    const unknown = { heightCm: null, weightKg: null };
    return [{ kind: 'profile', source: 'fitbit', device: null, date: '2000-01-01', ...this.person, ...unknown }];
  }

  private readSteps(row: Row, second: boolean): void {
    const { at } = row.moment(second ? 'timestamp' : 'dateTime', 0);
    const steps = row.number(second ? 'steps' : 'value', STEPS_A_MINUTE);
    if (steps !== null && this.coverage.admits('steps', at, second)) this.steps.add(at, steps);
  }

  private readHeartRate(row: Row, second: boolean): void {
    const { at } = row.moment(second ? 'timestamp' : 'dateTime', 0);
    const bpm = second
      ? row.number('beats per minute', RANGES.heartRate)
      : row.object('value').number('bpm', RANGES.heartRate);
    if (bpm && this.coverage.admits('heart_rate', at - (at % MINUTE), second)) this.heart.add(at, bpm);
  }

  private readHrvDetail(row: Row): void {
    const rmssd = row.number('rmssd', RANGES.hrv);
    if (rmssd) this.samples.addSample(null, 'hrv_rmssd', row.moment('timestamp', this.zone).at, rmssd);
  }

  /** The time is only a label for the date of waking. Of two temperatures for a date, the longer sleep's is kept. */
  private readVital(vital: Vital, row: Row, field: string, dateField: string, second: boolean): void {
    const value = row.number(field, MORNING_RANGES[vital]);
    if (value === null) return;
    const date = row.date(dateField);
    if (!this.coverage.admits(vital, Date.parse(date), second)) return;
    const weight = row.number('temperature_samples', RANGES.minutes) ?? 0;
    const morning = this.mornings.get(date) ?? {};
    if (weight > (morning[vital]?.weight ?? -1))
      morning[vital] = { value: vital === 'hrvMs' ? value : rounded(value), weight };
    this.mornings.set(date, morning);
  }
}
