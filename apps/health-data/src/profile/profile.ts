import type { Choices, Settings } from '@keely/history';
import type { Band, HistoryRow } from '../history/history.entity.js';
import { fingerprint } from '../records/record.codec.js';
import type { ProfileSettings } from './profile.dto.js';

export function choicesOf({ choices, inherited }: HistoryRow): Choices {
  return { ...inherited?.restored?.settings, ...choices };
}

/** What the person set, or else what their files say. */
export function profileOf(history: HistoryRow): ProfileSettings {
  const choices = choicesOf(history);
  const files = history.inherited?.fromFiles;
  return {
    birth_year: choices.birth_year ?? files?.birthYear ?? null,
    sex: choices.sex ?? files?.sex ?? null,
    height_cm: choices.height_cm ?? files?.heightCm ?? null,
    weight_kg: choices.weight_kg ?? files?.weightKg ?? null,
    sleep_goal_min: choices.sleep_goal_min ?? null,
    max_hr: choices.max_hr ?? null,
    source_order: choices.source_order ?? [],
  };
}

export function bandOf({ band, inherited }: HistoryRow): Band | null {
  return band ?? inherited?.restored?.band ?? null;
}

export function settingsOf(history: HistoryRow, timeZone: string): Settings {
  const profile = profileOf(history);
  return {
    timeZone,
    birthYear: profile.birth_year,
    sleepGoalMin: profile.sleep_goal_min,
    maxHr: profile.max_hr,
    sourceOrder: profile.source_order,
    idSalt: history.idSalt ?? history.inherited?.restored?.id_salt ?? fingerprint(history.personId),
  };
}
