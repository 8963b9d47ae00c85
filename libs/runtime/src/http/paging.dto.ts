import { Type } from 'class-transformer';
import { IsInt, IsString, Max, MaxLength, Min } from 'class-validator';
import { IsLocalDate, MayOmit } from './validation.js';

const LIMIT = { message: 'limit must be a whole number from 1 to 400' };

export class PageQuery {
  /** The most rows to return. */
  @Type(() => Number)
  @IsInt(LIMIT)
  @Min(1, LIMIT)
  @Max(400, LIMIT)
  limit: number = 30;

  /** From the page before, as it was given. */
  @MayOmit()
  @IsString()
  @MaxLength(1000)
  cursor?: string;
}

export class DatedPageQuery extends PageQuery {
  /** The first date, included. */
  @MayOmit()
  @IsLocalDate()
  from?: string;

  /** The last date, included. */
  @MayOmit()
  @IsLocalDate()
  to?: string;
}

export class DateParam {
  @IsLocalDate()
  date!: string;
}
