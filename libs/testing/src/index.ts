export * from './client.js';
export * from './deliveries.js';
export * from './exports/index.js';
export * from './stacks/embedded.js';
export * from './stacks/keely.js';
export * from './stacks/program.js';
export * from './stacks/start-keely.js';
export * from './waiting.js';
