import type { ServiceDefinition } from '@keely/runtime';
import { migrations } from '../db/migrations/index.js';
import { HealthDataModule } from './health-data.module.js';
import { HistoryRow } from './history/history.entity.js';
import { leaveBodiesUnread } from './http/unread-bodies.js';
import { ImportRow } from './imports/import.entity.js';
import { IMPORTS_ROUTE } from './imports/imports.controller.js';
import { SYNC_ROUTE } from './sync/sync.controller.js';

export const healthData: ServiceDefinition = {
  name: 'health-data',
  module: HealthDataModule,
  entities: [HistoryRow, ImportRow],
  migrations,
  async prepare(app) {
    leaveBodiesUnread(app.getHttpAdapter().getInstance(), [IMPORTS_ROUTE, SYNC_ROUTE]);
  },
};
export type { Import } from './imports/import.dto.js';
