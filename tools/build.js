// Builds dist/<app>.js from each app's main.ts, and dist/<name>.worker.js from each worker thread's entry.
import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { bundle } from './bundle.js';
import { root } from './checkout.js';

const asked = process.argv.slice(2);
const entryPoints = {};
for (const app of readdirSync(`${root}apps`)) {
  for (const file of readdirSync(`${root}apps/${app}/src`, { recursive: true })) {
    const path = `apps/${app}/src/${file}`;
    if (file === 'main.ts' && (asked.length === 0 || asked.includes(app))) entryPoints[app] = path;
    if (file.endsWith('.worker.ts')) entryPoints[basename(file, '.ts')] = path;
  }
}

await bundle({ entryPoints, outdir: 'dist', banner: { js: '#!/usr/bin/env node' } });
