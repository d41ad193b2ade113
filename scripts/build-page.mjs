// Bundles the page into one script. `npm run typecheck` checks its types.
import { readFileSync } from 'node:fs';
import { build } from 'esbuild';

/** The bundle holds their code, so it carries their notices. */
const BUNDLED = ['preact', '@preact/signals', '@preact/signals-core'];
const notices = BUNDLED.map((name) => `${name}\n${readFileSync(`node_modules/${name}/LICENSE`, 'utf8')}`);

await build({
  entryPoints: ['services/api/page/main.tsx'],
  outfile: 'dist/services/api/page/main.js',
  bundle: true,
  format: 'esm',
  minify: true,
  keepNames: true,
  banner: { js: `/*!\n${notices.join('\n')}*/` },
  logLevel: 'warning',
});
