import { Database } from '@keely/database';
import { Caller, DatedPageQuery, DateParam, NeedsAny, toPage } from '@keely/runtime';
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
  list(@Caller() caller: Caller, @Query() query: DatedPageQuery): Promise<DayPage> {
    return this.database.as(caller, async (tx, who) => {
      const { data, next } = toPage(await pageOfDays(tx, query), query.limit, ({ date }) => [date]);
      return storedPage(data.map((parts) => dayJson(parts, who)).join(), next);
    });
  }

  /** Read one date: its night, its figures and its workouts, each under the name of the scope that opens it. */
  @Get(':date')
  @NeedsAny('days', 'nights', 'workouts')
  @SendsStoredJson()
  day(@Caller() caller: Caller, @Param() { date }: DateParam): Promise<Day> {
    return this.database.as(caller, async (tx, who) => stored(dayJson(await dayOn(tx, date), who)));
  }
}
