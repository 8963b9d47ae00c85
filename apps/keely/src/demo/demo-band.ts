import type { DayFigures, Night, Workout } from '@keely/history';

export interface DemoDay {
  nights: Night | null;
  days: DayFigures | null;
  workouts: Pick<Workout, 'start' | 'end'>[];
}

const MINUTE = 60_000;
const WAKING_MINUTES = 900;
const RUN = { from: 45, minutes: 32 };

/** The same number from 0 to 1 for the same seed. */
const noise = (seed: number): number => Math.abs(Math.sin(seed * 12.9898) * 43758.5453) % 1;

function samplesOf({ nights, days, workouts }: DemoDay, now: number): object[] {
  if (!nights?.end) return [];
  const woke = Date.parse(nights.end);
  const busy = [...workouts, ...(days?.naps ?? [])].map(({ start, end }) => [Date.parse(start), Date.parse(end)]);
  const day = Math.floor(woke / (1440 * MINUTE));
  const tense = [190, 400, 560].flatMap((from) => (noise(day + from) < 0.7 ? from + 90 * noise(day - from) : []));
  const calmBpm = 66 + 6 * noise(day);

  return Array.from({ length: WAKING_MINUTES }, (_, index) => index + 1).flatMap((minute) => {
    const time = woke + minute * MINUTE;
    if (time > now || busy.some(([start, end]) => time >= start! && time <= end!)) return [];
    const at = new Date(time).toISOString();
    const walking = minute % 80 < 4 + 7 * noise(day * 3);
    const raised = walking || tense.some((from) => minute >= from && minute < from + 18 + (from % 25));
    const pulse = {
      type: 'heart_rate',
      at,
      value: Math.round(calmBpm + 16 * (noise(day + minute) - 0.5) + (raised ? 24 : 0)),
    };
    return walking ? [pulse, { type: 'steps', at, value: Math.round(85 + 30 * noise(minute)) }] : pulse;
  });
}

/**
 * What a generated band would have posted on these days, newest first. A WHOOP export has no heart rate by the minute,
 * so no stress or steps, and its last day has no workout yet.
 */
export function bandPost([today, ...earlier]: DemoDay[], now: number): object {
  const start = Date.parse(today!.nights?.end ?? '') + RUN.from * MINUTE;
  const end = start + RUN.minutes * MINUTE;
  const runs = end < now ? [{ start: new Date(start).toISOString(), end: new Date(end).toISOString() }] : [];
  return {
    band: { name: 'Generated band' },
    samples: [{ ...today!, workouts: runs }, ...earlier].flatMap((day) => samplesOf(day, now)),
    workouts: runs.map((run) => ({ ...run, sport: 'running', avg_hr: 146, max_hr: 168, distance_m: 5400 })),
  };
}
