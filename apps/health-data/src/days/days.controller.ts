import { Database } from '@keely/database';
import { Caller, DatedPageQuery, DateParam, NeedsAny } from '@keely/runtime';
import { Controller, Get, Param, Query } from '@nestjs/common';
import { SendsStoredJson, stored, storedPage } from '../http/stored-json.js';
import { Day, DayPage } from './day.dto.js';
import { dayJson, dayOn, pageOfDays } from './days.queries.js';

@Controller('v1/days')
export class DaysController {
  constructor(private readonly database: Database) {}

  /** List the dates that have anything you may read, newest first. */
  @Get()
  @NeedsAny('days', 'nights', 'workouts')
  @SendsStoredJson()
  async list(@Caller() caller: Caller, @Query() query: DatedPageQuery): Promise<DayPage> {
    const { who, rows } = await this.database.read(caller, pageOfDays(query));
    const days = rows.map((parts) => ({ date: parts.date, body: dayJson(parts, who) }));
    return storedPage(days, query.limit, ({ date }) => [date]);
  }

  /** Read one date: its night, its figures and its workouts, each under the name of the scope that opens it. */
  @Get(':date')
  @NeedsAny('days', 'nights', 'workouts')
  @SendsStoredJson()
  async day(@Caller() caller: Caller, @Param() { date }: DateParam): Promise<Day> {
    const { who, rows } = await this.database.read(caller, dayOn(date));
    return stored(dayJson(rows[0]!, who));
  }
}
