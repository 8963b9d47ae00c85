// For the leak matrix alone: builds a Keely whose code lets every live credential do everything, so that only the
// database is left to refuse. It prints the program's path, which is under .cache so that it can never be shipped.
import { cpSync, readFileSync } from 'node:fs';
import { bundlePrograms } from './bundle-programs.js';
import { root } from './checkout.js';

const BODIES = { opens: 'return true;', authorize: 'if (who) return who;' };

const withoutGuards = {
  name: 'without-guards',
  setup(bundler) {
    bundler.onLoad({ filter: /contracts.src.authorize\.ts$/ }, ({ path }) => {
      let source = readFileSync(path, 'utf8');
      for (const [name, body] of Object.entries(BODIES)) {
        const opening = new RegExp(`^export function ${name}\\(.*\\{$`, 'm');
        if (!opening.test(source)) throw new Error(`${path} no longer has a function ${name} to take out.`);
        source = source.replace(opening, `$& ${body}`);
      }
      return { contents: source, loader: 'ts' };
    });
  },
};

const folder = `${root}.cache/unguarded`;
for (const name of ['dist', 'package.json']) cpSync(root + name, `${folder}/${name}`, { recursive: true });
await bundlePrograms({
  entryPoints: ['apps/keely/src/keely.commands.ts'],
  outdir: `${folder}/dist`,
  plugins: [withoutGuards],
});
console.log(`${folder}/dist/keely.js`);
