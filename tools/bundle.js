import { readFile } from 'node:fs/promises';
import { transformFile } from '@swc/core';
import { build } from 'esbuild';
import { root } from './checkout.js';

/** Nest needs decorator metadata, which esbuild does not emit. */
const decorators = {
  name: 'decorators',
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => ({
      contents: (await transformFile(path, { cwd: root })).code,
    }));
    bundler.onLoad({ filter: /\.(sql|eta|css|svg|browser\.js)$/ }, async ({ path }) => ({
      contents: await readFile(path),
      loader: 'text',
    }));
  },
};

/** Bundles our own code, one file for each entry point. Packages stay in node_modules, unless `options` say otherwise. */
export function bundle(options) {
  return build({
    absWorkingDir: root,
    tsconfig: 'tsconfig.base.json',
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    target: 'node20',
    keepNames: true,
    logLevel: 'warning',
    ...options,
    plugins: [...(options.plugins ?? []), decorators],
  });
}
