import { install, node } from './checkout.js';

const paths = process.argv.length > 2 ? process.argv.slice(2) : ['.'];

install();
// Without a cached project graph, the module-boundary rule is skipped in silence.
const { bin } = (await import('nx/package.json', { with: { type: 'json' } })).default;
node([`node_modules/nx/${bin.nx}`, 'show', 'projects', '--sep', ' ']);
node(['node_modules/eslint/bin/eslint.js', '--max-warnings', '0', ...paths]);
node(['node_modules/prettier/bin/prettier.cjs', '--check', '--log-level', 'warn', ...paths]);
