import type { FeedKind } from '@keely/scopes';
import { applyDecorators } from '@nestjs/common';
import { Type } from 'class-transformer';
import { IsInt, Max, Min } from 'class-validator';

const Position = (): PropertyDecorator =>
  applyDecorators(
    Type(() => Number),
    IsInt(),
    Min(0),
    Max(Number.MAX_SAFE_INTEGER),
  );

/** What the gateway asks of each service: the position reached in each kind, and how many changes to return. */
export class FeedQuery implements Record<FeedKind, number> {
  @Position() nights = 0;
  @Position() days = 0;
  @Position() workouts = 0;
  @Position() journal_entries = 0;
  @Position() journal_tags = 0;
  @Position() limit = 30;
}

export interface FeedRow {
  kind: FeedKind;
  id: string;
  position: number;
  /** Null if it was deleted. */
  record: object | null;
}

/** One service's part of the feed. The kinds that are closed and the rows come from one snapshot. */
export interface FeedPart {
  rows: FeedRow[];
  closed: FeedKind[];
  hasMore: boolean;
}
