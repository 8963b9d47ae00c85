import { Module } from '@nestjs/common';
import { FrameModule } from '../frame/frame.module.js';
import { ImportsController } from './imports.controller.js';

@Module({ imports: [FrameModule], controllers: [ImportsController] })
export class ImportsModule {}
