import { Module } from '@nestjs/common';
import { FrameModule } from '../frame/frame.module.js';
import { ConnectedAppsController } from './connected-apps.controller.js';
import { PreviewController } from './preview.controller.js';

@Module({ imports: [FrameModule], controllers: [ConnectedAppsController, PreviewController] })
export class ConnectedAppsModule {}
