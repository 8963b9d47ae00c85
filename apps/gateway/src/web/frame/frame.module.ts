import { Module } from '@nestjs/common';
import { Apis } from './apis.js';

@Module({ providers: [Apis], exports: [Apis] })
export class FrameModule {}
