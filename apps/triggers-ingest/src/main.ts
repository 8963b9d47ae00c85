import { runService } from '@keely/runtime';
import { triggersIngest } from './index.js';

runService(triggersIngest);
