import { runService } from '@keely/runtime';
import { agentRunner } from './index.js';

runService(agentRunner);
