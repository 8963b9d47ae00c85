import { recovery, regularity, round, SleepLedger, sum, type SavedLedger, type SleepTimes } from '@keely/scores';
import { clockMinutes, DAY, dayNumber, duration, formatSpan, MINUTE } from '../calendar.js';
import type { Night, Normals } from '../figures.js';
import type { Digest } from '../merge/digest.js';
import type { NightDigest, SleepDigest } from '../merge/night.js';
import type { HrvMethod } from '../records.js';
import { NightNormals, type SavedNormals } from './normals.js';

const REGULARITY_DAYS = 7;
const REGULARITY_MIN_PAIRS = 3;

export function showSleep(sleep: SleepDigest): Night['sleeps'][number] {
  return { ...formatSpan(sleep), asleep_min: sleep.asleepMin };
}

export interface SavedNights {
  learnt: SavedNormals;
  ledger: SavedLedger;
  sleepTimes: [day: number, times: SleepTimes][];
  uncreditedNaps: SleepDigest[];
  lastDate: string | null;
  hrvMethod: HrvMethod | null;
}

/** Scores nights in order of date, each against those before it. */
export class NightScorer {
  private readonly learnt: NightNormals;
  private readonly ledger: SleepLedger;
  private readonly sleepTimes: Map<number, SleepTimes>;
  private uncreditedNaps: SleepDigest[];
  private lastDate: string | null;
  private hrvMethod: HrvMethod | null;

  constructor(sleepGoalMin: number | null, saved?: SavedNights) {
    this.learnt = new NightNormals(saved?.learnt);
    this.ledger = new SleepLedger(sleepGoalMin, saved?.ledger);
    this.sleepTimes = new Map(saved?.sleepTimes);
    this.uncreditedNaps = saved?.uncreditedNaps ?? [];
    this.lastDate = saved?.lastDate ?? null;
    this.hrvMethod = saved?.hrvMethod ?? null;
  }

  save(): SavedNights {
    const { uncreditedNaps, lastDate, hrvMethod } = this;
    const sleepTimes = [...this.sleepTimes].slice(-REGULARITY_DAYS);
    return { learnt: this.learnt.save(), ledger: this.ledger.save(), sleepTimes, uncreditedNaps, lastDate, hrvMethod };
  }

  next({ date, night, naps }: Digest): Night | null {
    this.uncreditedNaps.push(...naps);
    if (!night) return null;
    const day = dayNumber(date);
    this.lastDate = date;
    if (night.hrv) this.hrvMethod = night.hrvMethod;

    const { learnt } = this;
    const { asleepMin } = night;
    const skinTemp = learnt.skinTemp.advance(day, night.skinTemp);
    const skinTempDelta = learnt.skinTempDelta.advance(day, night.skinTempDelta);
    learnt.asleep.advance(day, asleepMin === null ? null : { value: asleepMin, series: 'any' });
    const sleeps = night.sleeps.map(showSleep);
    return {
      date,
      source: night.source,
      start: sleeps[0]?.start ?? null,
      end: sleeps.at(-1)?.end ?? null,
      recovery: recovery({
        hrvZ: learnt.hrv.advance(day, night.hrv)?.z ?? null,
        restingHrZ: learnt.restingHr.advance(day, night.restingHr)?.z ?? null,
        breathingRateZ: learnt.breathingRate.advance(day, night.breathingRate)?.z ?? null,
        skinTempZ: (skinTemp ?? skinTempDelta)?.z ?? null,
        asleepMin,
      }),
      source_recovery: night.sourceRecovery,
      hrv_ms: night.hrv?.value ?? null,
      hrv_method: night.hrvMethod,
      resting_hr: night.restingHr?.value ?? null,
      breathing_rate: night.breathingRate?.value ?? null,
      skin_temp_c: night.skinTemp?.value ?? null,
      skin_temp_delta_c:
        night.skinTempDelta?.value ?? (night.skinTemp && skinTemp && round(night.skinTemp.value - skinTemp.usual, 2)),
      sleep: {
        asleep_min: asleepMin,
        in_bed_min: night.inBedMin,
        light_min: night.lightMin,
        deep_min: night.deepMin,
        rem_min: night.remMin,
        awake_min: night.awakeMin,
        need_min: this.ledger.advance(day, this.takeNapMinutes(night), asleepMin),
        regularity: this.regularity(date, night),
      },
      sleeps,
    };
  }

  normals(): Normals {
    const day = this.lastDate === null ? 0 : dayNumber(this.lastDate);
    const { learnt } = this;
    return {
      date: this.lastDate,
      hrv_method: this.hrvMethod,
      hrv_ms: learnt.hrv.on(day),
      resting_hr: learnt.restingHr.on(day),
      breathing_rate: learnt.breathingRate.on(day),
      skin_temp_c: learnt.skinTemp.on(day),
      skin_temp_delta_c: learnt.skinTempDelta.on(day),
      asleep_min: learnt.asleep.on(day),
    };
  }

  /** The naps of the 24 hours before a night that no earlier night was credited with. */
  private takeNapMinutes({ sleeps: [first] }: NightDigest): number {
    if (!first) return 0;
    const credited = this.uncreditedNaps.filter(({ start }) => start < first.start && start >= first.start - DAY);
    this.uncreditedNaps = this.uncreditedNaps.filter(({ start }) => start >= first.start);
    return sum(credited.map((nap) => nap.asleepMin ?? duration(nap) / MINUTE));
  }

  private regularity(date: string, { sleeps }: NightDigest): number | null {
    if (sleeps.length === 0) return null;
    const day = dayNumber(date);
    this.sleepTimes.set(
      day,
      sleeps.map((sleep) => clockMinutes(sleep, date)),
    );
    const pairs: [SleepTimes, SleepTimes][] = [];
    for (let later = day; later > day - REGULARITY_DAYS; later--) {
      const [a, b] = [this.sleepTimes.get(later - 1), this.sleepTimes.get(later)];
      if (a && b) pairs.push([a, b]);
    }
    return pairs.length < REGULARITY_MIN_PAIRS ? null : round(regularity(pairs));
  }
}
