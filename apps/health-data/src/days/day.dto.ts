import type * as Figures from '@keely/history';
import { Night, Sleep } from '../nights/night.dto.js';
import { Workout } from '../workouts/workout.dto.js';

export class LoadTarget {
  low!: number;
  high!: number;
}

export class StressMoment {
  start!: string;
  end!: string;
  level!: number;
}

export class Stress {
  /** From 0 to 100, over the still, waking minutes. */
  day!: number | null;
  /** From 0 to 100, over the night that ended on this date. */
  night!: number | null;
  moments!: StressMoment[];
}

export class DayFigures implements Omit<Figures.DayFigures, 'zone_min'> {
  date!: string;
  load!: number | null;
  /** True if any of the Load comes from a maker's summary rather than from heart-rate samples. */
  load_estimated!: boolean | null;
  load_target!: LoadTarget | null;
  /** The maker's own score, such as WHOOP's Strain. */
  source_load!: number | null;
  /** Minutes in each of five heart-rate zones, the easiest first. */
  zone_min!: number[] | null;
  steps!: number | null;
  /** Null where heart rate is too thin to tell. */
  stress!: Stress | null;
  naps!: Sleep[];
}

export class Day {
  date!: string;
  /** That morning's night. */
  nights?: Night | null;
  /** The day's figures. */
  days?: DayFigures | null;
  /** The workouts that began on it, earliest first. */
  workouts?: Workout[];
  /** The parts that are left out because the person has not allowed them. */
  not_allowed!: ('nights' | 'days' | 'workouts')[];
}

export class DayPage {
  data!: Day[];
  next_cursor!: string | null;
}
