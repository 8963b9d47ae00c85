import { Module } from '@nestjs/common';
import { FrameModule } from '../frame/frame.module.js';
import { TrendsController } from './trends.controller.js';

@Module({ imports: [FrameModule], controllers: [TrendsController] })
export class TrendsModule {}
