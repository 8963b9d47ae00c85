import { Module } from '@nestjs/common';
import { FrameModule } from '../frame/frame.module.js';
import { JournalController } from './journal.controller.js';

@Module({ imports: [FrameModule], controllers: [JournalController] })
export class JournalModule {}
