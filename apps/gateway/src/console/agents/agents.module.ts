import { Module } from '@nestjs/common';
import { FrameModule } from '../../web/frame/frame.module.js';
import { AgentPagesController } from './agent-pages.controller.js';

@Module({ imports: [FrameModule], controllers: [AgentPagesController] })
export class AgentPagesModule {}
