import { Module } from '@nestjs/common';
import { FrameModule } from '../../web/frame/frame.module.js';
import { TriggerPagesController } from './trigger-pages.controller.js';

@Module({ imports: [FrameModule], controllers: [TriggerPagesController] })
export class TriggerPagesModule {}
