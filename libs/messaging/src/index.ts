export * from './dead-letters.js';
export { readEnvelope } from './envelopes.js';
export * from './in-process.transport.js';
export * from './kafka/backlog.js';
export type { KafkaOptions } from './kafka/broker.js';
export * from './kafka/kafka.transport.js';
export * from './on-events.decorator.js';
export * from './outbox.js';
export * from './transport.js';
