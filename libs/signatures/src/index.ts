export * from './delivery-id.js';
export * from './sign.js';
export * from './verify.js';
