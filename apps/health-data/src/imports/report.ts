import { localInstant } from '@keely/runtime';
import { byKind, type Difference, type Differences } from '../history/figures.js';
import type { Coverage } from './coverage.js';
import type { Counts, CountsByKind, Import, ImportStatus } from './import.dto.js';
import type { ImportRow } from './import.entity.js';

export const NONE: Counts = { added: 0, updated: 0, unchanged: 0 };

export function countChanges({ written, addedDates }: Difference): Omit<Counts, 'unchanged'> {
  return { added: addedDates.length, updated: written.length - addedDates.length };
}

export function countImport(differences: Differences, coverage: Coverage, journal: Counts): CountsByKind {
  const figures = byKind((kind) => ({
    ...countChanges(differences[kind]),
    unchanged: differences[kind].unchangedDates.filter((date) => coverage[kind].has(date)).length,
  }));
  return { ...figures, journal };
}

export function showImport(row: ImportRow, timeZone: string): Import {
  const { id, name, progress, source, skipped, error, bytes } = row;
  const counts = { ...byKind(() => NONE), journal: NONE, ...row.counts };
  const sum = (field: keyof Counts): number => Object.values(counts).reduce((all, kind) => all + kind[field], 0);
  const totals = { added: sum('added'), updated: sum('updated'), unchanged: sum('unchanged') };
  const status = row.status as ImportStatus;
  return {
    id,
    name,
    status,
    progress,
    source,
    ...totals,
    counts,
    skipped,
    error,
    bytes,
    created_at: localInstant(row.createdAt.toISOString(), timeZone),
  };
}
