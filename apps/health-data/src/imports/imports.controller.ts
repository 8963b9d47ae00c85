import { found } from '@keely/contracts';
import { Database } from '@keely/database';
import { Caller, IdParam, Only, PageQuery, toPage } from '@keely/runtime';
import { Controller, Delete, Get, HttpCode, Post, Query, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { AcceptedImport, Import, ImportPage, UploadQuery } from './import.dto.js';
import { findShown, listShown } from './imports.queries.js';
import { showImport } from './report.js';
import { UndoService } from './undo.service.js';
import { UploadsService } from './uploads.service.js';

export const IMPORTS_ROUTE = '/v1/imports';

@Controller(IMPORTS_ROUTE)
@Only('person')
export class ImportsController {
  constructor(
    private readonly database: Database,
    private readonly uploads: UploadsService,
    private readonly undoing: UndoService,
  ) {}

  /** Import a wearable's export. The body is the file itself: a zip or one loose file, with any content type. */
  @Post()
  @HttpCode(202)
  async upload(
    @Caller() caller: Caller,
    @Query() { name }: UploadQuery,
    @Req() request: FastifyRequest,
  ): Promise<AcceptedImport> {
    return { id: await this.uploads.receive(caller, name, request), status: 'queued' };
  }

  /** List imports, newest first. */
  @Get()
  list(@Caller() caller: Caller, @Query() query: PageQuery): Promise<ImportPage> {
    return this.database.as(caller, async (tx, { personId, timeZone }) => {
      const { data, next } = toPage(await listShown(tx, personId!, query), query.limit, (row) => [
        row.createdAt.getTime(),
        row.id,
      ]);
      return { data: data.map((row) => showImport(row, timeZone!)), next_cursor: next };
    });
  }

  /** Read an import's progress and report. Once it is `done`, all of it can be read, scores included. */
  @Get(':id')
  report(@Caller() caller: Caller, @IdParam('import') id: string): Promise<Import> {
    return this.database.as(caller, async (tx, { personId, timeZone }) =>
      showImport(found(await findShown(tx, { id, personId: personId! }), 'import'), timeZone!),
    );
  }

  /** Undo an import, or stop one that has not ended. What another import also supplied stays. */
  @Delete(':id')
  @HttpCode(204)
  undo(@Caller() caller: Caller, @IdParam('import') id: string): Promise<void> {
    return this.undoing.undo(caller, id);
  }
}
