export * from './in-process.transport.js';
export * from './on-events.decorator.js';
export * from './outbox.js';
export * from './transport.js';
