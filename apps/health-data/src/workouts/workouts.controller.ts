import { found } from '@keely/contracts';
import { Database } from '@keely/database';
import { Caller, DatedPageQuery, IdParam, Needs } from '@keely/runtime';
import { Controller, Get, Query } from '@nestjs/common';
import { SendsStoredJson, stored, storedPage } from '../http/stored-json.js';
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
    const { rows } = await this.database.read(caller, pageOfWorkouts(query));
    return storedPage(rows, query.limit, ({ date, start, id }) => [date, start, id]);
  }

  /** Read one workout. */
  @Get(':id')
  @Needs('workouts')
  @SendsStoredJson()
  async workout(@Caller() caller: Caller, @IdParam('workout') id: string): Promise<Workout> {
    const { rows } = await this.database.read(caller, workoutWith(id));
    return stored(found(rows[0], 'workout').body);
  }
}
