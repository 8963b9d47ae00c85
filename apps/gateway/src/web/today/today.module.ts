import { Module } from '@nestjs/common';
import { FrameModule } from '../frame/frame.module.js';
import { TodayController } from './today.controller.js';

@Module({ imports: [FrameModule], controllers: [TodayController] })
export class TodayModule {}
