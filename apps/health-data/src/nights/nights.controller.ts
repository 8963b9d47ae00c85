import { found } from '@keely/contracts';
import { Database } from '@keely/database';
import { Caller, DatedPageQuery, DateParam, Needs } from '@keely/runtime';
import { Controller, Get, Param, Query } from '@nestjs/common';
import { joinedPage, SendsStoredJson, stored } from '../http/stored-json.js';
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
    return joinedPage(await this.database.read(caller, pageOfNights(query)), query.limit);
  }

  /** Read the night that ended on a date. */
  @Get('nights/:date')
  @Needs('nights')
  @SendsStoredJson()
  async night(@Caller() caller: Caller, @Param() { date }: DateParam): Promise<Night> {
    return stored(found(await this.database.read(caller, nightOn(date)), 'night').body);
  }

  /** Read the usual value and range of each night measure. */
  @Get('normals')
  @Needs('nights')
  normals(@Caller() caller: Caller): Promise<Normals> {
    return this.database.as(caller, (tx, { personId }) => findNormals(tx, personId!));
  }
}
