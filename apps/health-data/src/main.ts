import { runService } from '@keely/runtime';
import { healthData } from './index.js';

runService(healthData);
