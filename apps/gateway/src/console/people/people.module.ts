import { Module } from '@nestjs/common';
import { Consent } from '../../consent/consent.js';
import { FrameModule } from '../../web/frame/frame.module.js';
import { PeoplePagesController } from './people-pages.controller.js';

@Module({ imports: [FrameModule], controllers: [PeoplePagesController], providers: [Consent] })
export class PeoplePagesModule {}
