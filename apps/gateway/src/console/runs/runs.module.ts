import { Module } from '@nestjs/common';
import { FrameModule } from '../../web/frame/frame.module.js';
import { RunPagesController } from './run-pages.controller.js';

@Module({ imports: [FrameModule], controllers: [RunPagesController] })
export class RunPagesModule {}
