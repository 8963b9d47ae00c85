import { found } from '@keely/contracts';
import { Database } from '@keely/database';
import { Caller, DatedPageQuery, DateParam, Needs } from '@keely/runtime';
import { Controller, Get, Param, Query } from '@nestjs/common';
import { SendsStoredJson, stored, storedPage } from '../http/stored-json.js';
import { Night, NightPage, Normals } from './night.dto.js';
import { findNormals, nightOn, pageOfNights } from './nights.queries.js';

@Controller('v1')
export class NightsController {
  constructor(private readonly database: Database) {}

  /** List nights, newest first. */
  @Get('nights')
  @Needs('nights')
  @SendsStoredJson()
  async list(@Caller() caller: Caller, @Query() query: DatedPageQuery): Promise<NightPage> {
    const { rows } = await this.database.read(caller, pageOfNights(query));
    return storedPage(rows, query.limit, ({ date }) => [date]);
  }

  /** Read the night that ended on a date. */
  @Get('nights/:date')
  @Needs('nights')
  @SendsStoredJson()
  async night(@Caller() caller: Caller, @Param() { date }: DateParam): Promise<Night> {
    const { rows } = await this.database.read(caller, nightOn(date));
    return stored(found(rows[0], 'night').body);
  }

  /** Read the usual value and range of each night measure. */
  @Get('normals')
  @Needs('nights')
  normals(@Caller() caller: Caller): Promise<Normals> {
    return this.database.as(caller, (tx, { personId }) => findNormals(tx, personId!));
  }
}
