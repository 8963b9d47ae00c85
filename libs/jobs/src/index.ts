export * from './job.js';
export * from './jobs.js';
export * from './loop.js';
