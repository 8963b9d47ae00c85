import { found } from '@keely/contracts';
import { Database } from '@keely/database';
import { Caller, DatedPageQuery, IdParam, Needs } from '@keely/runtime';
import { Controller, Get, Query } from '@nestjs/common';
import { joinedPage, SendsStoredJson, stored } from '../http/stored-json.js';
import { Workout, WorkoutPage } from './workout.dto.js';
import { pageOfWorkouts, workoutWith } from './workouts.queries.js';

@Controller('v1/workouts')
export class WorkoutsController {
  constructor(private readonly database: Database) {}

  /** List workouts, newest first. */
  @Get()
  @Needs('workouts')
  @SendsStoredJson()
  async list(@Caller() caller: Caller, @Query() query: DatedPageQuery): Promise<WorkoutPage> {
    return joinedPage(await this.database.read(caller, pageOfWorkouts(query)), query.limit);
  }

  /** Read one workout. */
  @Get(':id')
  @Needs('workouts')
  @SendsStoredJson()
  async workout(@Caller() caller: Caller, @IdParam('workout') id: string): Promise<Workout> {
    return stored(found(await this.database.read(caller, workoutWith(id)), 'workout').body);
  }
}
