// node tools/test.js <embedded|cluster> [Jest's arguments]
import { install, node } from './checkout.js';

const [stack, ...jestArguments] = process.argv.slice(2);

install();
node(['tools/build.js', ...(stack === 'embedded' ? ['keely'] : [])]);
node(['tools/run.js', 'tools/run-suite.ts', ...jestArguments], { KEELY_TEST_STACK: stack });
