import type * as Figures from '@keely/history';
import type { Source } from '@keely/history';

export class Workout implements Omit<Figures.Workout, 'zone_min'> {
  id!: string;
  /** The local date of its start. */
  date!: string;
  source!: Source;
  /** In lower snake case, such as `running` or `functional_fitness`. */
  sport!: string;
  start!: string;
  end!: string;
  load!: number | null;
  /** True if the Load comes from a maker's summary rather than from heart-rate samples. */
  load_estimated!: boolean | null;
  /** The maker's own score, such as WHOOP's Strain. */
  source_load!: number | null;
  avg_hr!: number | null;
  max_hr!: number | null;
  /** Minutes in each of five heart-rate zones, the easiest first. */
  zone_min!: number[] | null;
  distance_m!: number | null;
}

export class WorkoutPage {
  data!: Workout[];
  next_cursor!: string | null;
}
