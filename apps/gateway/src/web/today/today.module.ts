import { Module } from '@nestjs/common';
import { FrameModule } from '../frame/frame.module.js';
import { JournalModule } from '../journal/journal.module.js';
import { TodayController } from './today.controller.js';

@Module({ imports: [FrameModule, JournalModule], controllers: [TodayController] })
export class TodayModule {}
