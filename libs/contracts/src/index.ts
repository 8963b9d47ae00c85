export * from './authorize.js';
export * from './errors.js';
export * from './events.js';
export * from './firings.js';
export * from './identity.js';
export * from './runs.js';
export * from './tokens.js';
export * from './trace.js';
