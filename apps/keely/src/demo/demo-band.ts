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

/** Heart rate and the workout itself, if it is over by now. */
function morningRun({ nights }: DemoDay, now: number): { samples: object[]; workouts: DemoDay['workouts'] } {
  const start = Date.parse(nights?.end ?? '') + RUN.from * MINUTE;
  const at = (minute: number): string => new Date(start + minute * MINUTE).toISOString();
  if (!(start + RUN.minutes * MINUTE < now)) return { samples: [], workouts: [] };
  const samples = Array.from({ length: RUN.minutes }, (_, minute) => ({
    type: 'heart_rate',
    at: at(minute),
    value: Math.round(Math.min(140, 108 + 5 * minute) + 16 * noise(minute)),
  }));
  const run = { sport: 'running', start: at(0), end: at(RUN.minutes), distance_m: 5400 };
  return { samples, workouts: [run] };
}

/**
 * What a generated band would have posted on these days, newest first. A WHOOP export has no heart rate by the minute,
 * so no stress or steps, and its last day has no workout yet.
 */
export function bandPost([today, ...earlier]: DemoDay[], now: number): object {
  const { samples, workouts } = morningRun(today!, now);
  const daytime = [{ ...today!, workouts }, ...earlier].flatMap((day) => samplesOf(day, now));
  return { band: { name: 'Generated band' }, samples: [...samples, ...daytime], workouts };
}
