// Runs a TypeScript file of this checkout: node tools/run.js <file> [arguments]
import { basename, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { install, root } from './checkout.js';

install();
const { bundle } = await import('./bundle.js');
const [file] = process.argv.splice(2, 1);
const outfile = `${root}.cache/${basename(file, '.ts')}.js`;
await bundle({ entryPoints: [resolve(file)], outfile });
await import(pathToFileURL(outfile));
