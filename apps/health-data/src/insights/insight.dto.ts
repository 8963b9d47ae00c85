import type * as Figures from '@keely/history';

export class Insight implements Figures.Insight {
  tag!: string;
  /** Mean Recovery after days with the tag, less the mean after days logged without it. */
  difference!: number;
  /** The lower end of the difference's 95% interval. */
  low!: number;
  /** Its upper end. */
  high!: number;
  days_present!: number;
  days_absent!: number;
  /** Whether it stands out from chance, allowing for how many tags were compared. */
  significant!: boolean;
}

export class InsightList {
  /** The surest effect first. */
  data!: Insight[];
  /** Always null: the list is whole. */
  next_cursor!: string | null;
}
