import { Module } from '@nestjs/common';
import { FrameModule } from '../frame/frame.module.js';
import { AppNames } from './app-names.js';
import { JournalController } from './journal.controller.js';

@Module({ imports: [FrameModule], controllers: [JournalController], providers: [AppNames], exports: [AppNames] })
export class JournalModule {}
