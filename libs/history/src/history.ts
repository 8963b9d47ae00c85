import { createHash } from 'node:crypto';
import { formatInstant } from './calendar.js';
import { datesDirtiedBy, digestDate, type Digest } from './digest.js';
import type { History } from './figures.js';
import type { HealthRecord, Span } from './records.js';
import type { Settings } from './settings.js';

const times = (span: Span): { start: string; end: string } => ({
  start: formatInstant(span.start, span.startOffsetMin),
  end: formatInstant(span.end, span.endOffsetMin),
});

/** Stage 2: scores all of a person's digests, one for each date, given in any order. */
export function scoreHistory(digests: readonly Digest[], settings: Settings): History {
  const history: History = {
    nights: [],
    days: [],
    workouts: [],
    normals: {
      date: null,
      hrv_method: null,
      hrv_ms: null,
      resting_hr: null,
      breathing_rate: null,
      skin_temp_c: null,
      skin_temp_delta_c: null,
      asleep_min: null,
    },
  };
  for (const { date, sleeps, workouts, day } of digests.toSorted((a, b) => a.date.localeCompare(b.date))) {
    const main = sleeps.find((sleep) => sleep.main !== false);
    if (main) {
      const { vitals } = main;
      history.nights.push({
        date,
        source: main.source,
        ...times(main),
        recovery: null,
        source_recovery: vitals?.sourceRecovery ?? null,
        hrv_ms: vitals?.hrvMs ?? null,
        hrv_method: vitals?.hrvMethod ?? null,
        resting_hr: vitals?.restingHr ?? null,
        breathing_rate: vitals?.breathingRate ?? null,
        skin_temp_c: vitals?.skinTempC ?? null,
        skin_temp_delta_c: vitals?.skinTempDeltaC ?? null,
        sleep: {
          asleep_min: main.asleepMin,
          in_bed_min: main.inBedMin,
          light_min: main.lightMin,
          deep_min: main.deepMin,
          rem_min: main.remMin,
          awake_min: main.awakeMin,
          need_min: null,
          regularity: null,
        },
        sleeps: [{ ...times(main), asleep_min: main.asleepMin }],
      });
    }
    history.days.push({
      date,
      load: null,
      load_estimated: null,
      load_target: null,
      source_load: day?.sourceLoad ?? null,
      zone_min: null,
      steps: day?.steps ?? null,
      stress: null,
      naps: sleeps.filter((sleep) => sleep.main === false).map((nap) => ({ ...times(nap), asleep_min: nap.asleepMin })),
    });
    for (const workout of workouts) {
      const hex = createHash('sha256').update(`${settings.idSalt}\n${workout.start}`).digest('hex');
      history.workouts.push({
        id: hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5'),
        date,
        source: workout.source,
        sport: workout.sport,
        ...times(workout),
        load: null,
        load_estimated: null,
        source_load: workout.sourceLoad,
        avg_hr: workout.avgHr,
        max_hr: workout.maxHr,
        zone_min: workout.zoneMin,
        distance_m: workout.distanceM,
      });
    }
  }
  return history;
}

/** Both stages at once, for records that fit in memory. */
export function buildHistory(records: readonly HealthRecord[], settings: Settings): History {
  const dates = datesDirtiedBy(records.map((record) => record.date));
  return scoreHistory(
    dates.flatMap((date) => digestDate(date, records, settings) ?? []),
    settings,
  );
}
