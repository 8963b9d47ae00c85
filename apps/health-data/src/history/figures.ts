export const FIGURE_KINDS = ['nights', 'days', 'workouts'] as const;
export type FigureKind = (typeof FIGURE_KINDS)[number];

export function byKind<T>(valueOf: (kind: FigureKind) => T): Record<FigureKind, T> {
  return { nights: valueOf('nights'), days: valueOf('days'), workouts: valueOf('workouts') };
}

/** A night, day or workout that apps can read now. */
export interface Published {
  id: string;
  md5: string;
}

/** How one kind's newly scored rows differ from the published ones. */
export interface Difference {
  /** The new and changed rows as JSON lists, each short enough for one statement. */
  pages: string[];
  /** Their ids, oldest first. */
  written: string[];
  deleted: string[];
  addedDates: string[];
  unchangedDates: string[];
}

export type Differences = Record<FigureKind, Difference>;
