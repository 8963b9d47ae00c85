import { runService } from '@keely/runtime';
import { gateway } from './index.js';

runService(gateway);
