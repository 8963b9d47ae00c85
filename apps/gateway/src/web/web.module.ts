import { Module } from '@nestjs/common';
import { ConnectedAppsModule } from './connections/connections.module.js';
import { ImportsModule } from './imports/imports.module.js';
import { JournalModule } from './journal/journal.module.js';
import { SettingsModule } from './settings/settings.module.js';
import { TodayModule } from './today/today.module.js';
import { TrendsModule } from './trends/trends.module.js';

/** The person's pages. */
@Module({ imports: [ConnectedAppsModule, ImportsModule, JournalModule, SettingsModule, TodayModule, TrendsModule] })
export class WebModule {}
