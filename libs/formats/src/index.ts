export * from './format.js';
export * from './sample-packer.js';
