import { Module } from '@nestjs/common';
import { FrameModule } from '../frame/frame.module.js';
import { ProfileController } from './profile.controller.js';
import { KeysPageController } from './keys.controller.js';
import { AccountPageController } from './account.controller.js';

@Module({ imports: [FrameModule], controllers: [ProfileController, KeysPageController, AccountPageController] })
export class SettingsModule {}
