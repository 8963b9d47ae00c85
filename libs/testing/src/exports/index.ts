export * from './whoop.js';
export * from './zip.js';
