import { stringify } from 'csv-stringify/sync';
import { zipOf } from './zip.js';

/** One sleep period, with the field names of Oura's API. */
export interface OuraPeriod {
  day: string;
  type: string;
  bedtime_start: string;
  bedtime_end: string;
  total_sleep_duration: number | null;
  time_in_bed: number | null;
  deep_sleep_duration: number | null;
  light_sleep_duration: number | null;
  rem_sleep_duration: number | null;
  awake_time: number | null;
  average_hrv: number | null;
  average_heart_rate: number | null;
  lowest_heart_rate: number | null;
  average_breath: number | null;
  heart_rate: { interval: number; items: (number | null)[]; timestamp: string } | null;
  sleep_phase_5_min: string | null;
}

export interface OuraDay extends OuraPeriod {
  readiness: number | null;
  temperature: number | null;
  steps: number | null;
}

export interface OuraOptions extends Partial<OuraDay> {
  days?: number;
  /** The first date of waking. */
  from?: string;
  each?: (index: number, date: string) => Partial<OuraDay> | undefined;
  /** Naps and other periods beside the nights. The trends file has none. */
  periods?: (Partial<OuraPeriod> & Pick<OuraPeriod, 'day'>)[];
  layout?: 'trends' | 'categories' | 'membership' | 'api';
}

const dateAfter = (date: string, days: number): string =>
  new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10);

function night(day: string): OuraPeriod {
  return {
    day,
    type: 'long_sleep',
    bedtime_start: `${dateAfter(day, -1)}T23:00:00+01:00`,
    bedtime_end: `${day}T07:00:00+01:00`,
    total_sleep_duration: 26_400,
    time_in_bed: 28_800,
    deep_sleep_duration: 5400,
    light_sleep_duration: 14_400,
    rem_sleep_duration: 6600,
    awake_time: 2400,
    average_hrv: 70 + ((Date.parse(day) / 86_400_000) % 5),
    average_heart_rate: 56.25,
    lowest_heart_rate: 50,
    average_breath: 13.875,
    heart_rate: null,
    sleep_phase_5_min: null,
  };
}

/** An Oura export in one of its four layouts: by default the trends file, with 14 nights from 2026-01-01. */
export function ouraFiles(options: OuraOptions = {}): Record<string, string> {
  const { days = 14, from = '2026-01-01', each, periods = [], layout = 'trends', ...overrides } = options;
  const all = Array.from({ length: days }, (_, index): OuraDay => {
    const day = dateAfter(from, index);
    return { ...night(day), readiness: 80, temperature: -0.12, steps: 9000, ...overrides, ...each?.(index, day) };
  });
  if (layout === 'trends') return { 'oura_trends.csv': stringify(all.map(trendsRow), { header: true }) };

  const sleeps = [...all, ...periods.map((period) => ({ ...night(period.day), ...period }))];
  const fields = Object.keys(night(from)) as (keyof OuraPeriod)[];
  const lists: Record<string, object[]> = {
    sleep: sleeps.map((sleep) => Object.fromEntries(fields.map((field) => [field, sleep[field]]))),
    dailyreadiness: all.map((day) => ({ day: day.day, score: day.readiness, temperature_deviation: day.temperature })),
    dailyactivity: all.map((day) => ({ day: day.day, active_calories: 400, score: 88, steps: day.steps })),
  };
  return Object.fromEntries(
    Object.entries(lists).map(([name, items]) => {
      const rows = items.map((item, index) => ({ id: `id-${index}`, ...item }));
      if (layout === 'api') return [`${name}.json`, JSON.stringify({ data: rows, next_token: null }, null, 2)];
      if (layout === 'categories')
        return [`${name}_${from}.csv`, stringify(rows, { header: true, cast: { object: python } })];
      return [
        `App Data/${name === 'sleep' ? 'sleepmodel' : name}.csv`,
        stringify(rows, { header: true, delimiter: ';' }),
      ];
    }),
  );
}

export function ouraZip(options: OuraOptions = {}): Promise<Buffer> {
  return zipOf(ouraFiles(options));
}

function python(value: object): string {
  return JSON.stringify(value).replaceAll('"', "'").replaceAll('null', 'None');
}

function trendsRow(day: OuraDay): object {
  return {
    date: day.day,
    'Total Sleep Score': 91,
    'Deep Sleep Score': 92,
    'Resting Heart Rate Score': 93,
    'Total Sleep Duration': day.total_sleep_duration,
    'Total Bedtime ': day.time_in_bed,
    'Awake Time': day.awake_time,
    'REM Sleep Duration': day.rem_sleep_duration,
    'Light Sleep Duration': day.light_sleep_duration,
    'Deep Sleep Duration': day.deep_sleep_duration,
    'Bedtime Start': day.bedtime_start,
    'Bedtime End': day.bedtime_end,
    'Average Resting Heart Rate': day.average_heart_rate,
    'Lowest Resting Heart Rate': day.lowest_heart_rate,
    'Average HRV': day.average_hrv,
    'Temperature Deviation (°C)': day.temperature,
    'Respiratory Rate': day.average_breath,
    Steps: day.steps,
    'Readiness Score': day.readiness,
  };
}
