import { Module } from '@nestjs/common';
import { FrameModule } from '../../web/frame/frame.module.js';
import { AppPagesController } from './app-pages.controller.js';

@Module({ imports: [FrameModule], controllers: [AppPagesController] })
export class AppPagesModule {}
