import { runService } from '@keely/runtime';
import { journal } from './index.js';

runService(journal);
