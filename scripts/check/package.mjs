// Installs the package outside the checkout, with the Node.js and npm on PATH, and uses it.
// With no argument it installs the tarball; with `git`, the last commit, from a git+file:// address.
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { checkDemo, run, scratchFolder } from './steps.mjs';

const cwd = scratchFolder();

function source() {
  if (process.argv[2] === 'git')
    return `git+${pathToFileURL('.')}#${run(['git', 'rev-parse', 'HEAD']).trim()}`;
  const printed = run(['npm', 'pack', '--silent', '--pack-destination', cwd]);
  return join(cwd, printed.trimEnd().split('\n').at(-1));
}

/** npm would fetch a kafkajs of its own, without the patches, if ours were not bundled. */
function checkPatches() {
  const file = 'node_modules/kafkajs/src/consumer/filterAbortedMessages.js';
  const installed = readFileSync(join(cwd, 'node_modules/crosswire', file), 'utf8');
  if (installed !== readFileSync(file, 'utf8'))
    throw new Error('the installed kafkajs is not the patched one');
}

console.log(run(['node', '--version']));
writeFileSync(join(cwd, 'package.json'), '{ "private": true }');
run(['npm', 'install', '--no-audit', '--no-fund', source()], {
  cwd,
  env: { ONNXRUNTIME_NODE_INSTALL: 'skip' },
});
checkPatches();
checkDemo([join(cwd, 'node_modules/.bin/crosswire')], { cwd });

copyFileSync('examples/one-story.mjs', join(cwd, 'example.mjs'));
console.log(run(['node', 'example.mjs'], { cwd }));
const strict = ['--noEmit', '--strict', '--checkJs', '--module', 'nodenext', '--target', 'es2023'];
run([resolve('node_modules/.bin/tsc'), ...strict, 'example.mjs'], { cwd });
