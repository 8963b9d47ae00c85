export * from './fitbit.js';
export * from './oura.js';
export * from './whoop.js';
export * from './zip.js';
