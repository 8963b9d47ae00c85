import { install, isBuilt, node } from './checkout.js';

install();
if (!isBuilt()) node(['tools/build.js', 'keely']);
// In this same process, so that a signal sent to it reaches the server.
process.argv.splice(2, 0, 'start');
await import('../dist/keely.js');
