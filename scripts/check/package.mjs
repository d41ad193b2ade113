// Installs the package outside the checkout, with the Node.js and npm on PATH, and uses it.
// With no argument it installs the tarball; with `git`, the last commit, from a git+file:// address.
// With `global` too, it installs the command, under a prefix of its own.
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { checkDemo, run, scratchFolder } from './steps.mjs';

const cwd = scratchFolder();
const isGlobal = process.argv.includes('global');
const where = isGlobal ? ['--global', '--prefix', cwd] : [];
const installedIn = join(cwd, isGlobal ? 'lib' : '', 'node_modules/crosswire');

function source() {
  if (process.argv.includes('git'))
    return `git+${pathToFileURL('.')}#${run(['git', 'rev-parse', 'HEAD']).trim()}`;
  const printed = run(['npm', 'pack', '--silent', '--pack-destination', cwd]);
  return join(cwd, printed.trimEnd().split('\n').at(-1));
}

/** npm would fetch a kafkajs of its own, without the patches, if ours were not bundled. */
function checkPatches() {
  const file = 'node_modules/kafkajs/src/consumer/filterAbortedMessages.js';
  const installed = readFileSync(join(installedIn, file), 'utf8');
  if (installed !== readFileSync(file, 'utf8'))
    throw new Error('the installed kafkajs is not the patched one');
}

console.log(run(['node', '--version']));
writeFileSync(join(cwd, 'package.json'), '{ "private": true }');
// With this for a proxy, a download by onnxruntime-node's script fails before it connects.
const env = { GLOBAL_AGENT_HTTP_PROXY: 'offline://' };
run(['npm', 'install', '--no-audit', '--no-fund', ...where, source()], { cwd, env });
checkPatches();
// npm would leave the native runtime out, in silence, if its download of CUDA failed.
run(['node', '--eval', "require('onnxruntime-node')"], {
  cwd: installedIn,
  env: { ORT_DISABLE_TELEMETRY: '1' },
});
checkDemo([join(cwd, isGlobal ? 'bin' : 'node_modules/.bin', 'crosswire')], { cwd });
if (isGlobal) process.exit();

copyFileSync('examples/one-story.mjs', join(cwd, 'example.mjs'));
console.log(run(['node', 'example.mjs'], { cwd }));
const strict = ['--noEmit', '--strict', '--checkJs', '--module', 'nodenext', '--target', 'es2023'];
run([resolve('node_modules/.bin/tsc'), ...strict, 'example.mjs'], { cwd });
