// Installs and builds what is missing, so that `npm start` and `npm test` work in a fresh clone.
// As `prepare`, it builds for `npm pack` and for an install from git.
// It has only Node.js to work with, and prints to standard error alone.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const BUILD_INPUTS = ['libs', 'services', 'patches', 'tsconfig.json', 'package-lock.json'];
const BUILD_STAMP = 'dist/.built-from';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

function npm(doing, ...args) {
  console.error(`crosswire: ${doing}...`);
  const { status } = spawnSync(process.execPath, [process.env.npm_execpath, ...args], {
    stdio: ['ignore', 2, 2],
    env: { ...process.env, ONNXRUNTIME_NODE_INSTALL: 'skip' },
  });
  if (status === 0) return;
  console.error(`crosswire: "npm ${args.join(' ')}" failed; its output above names the cause`);
  process.exit(1);
}

/** npm writes its own list of packages last, so an interrupted install has none. */
function isInstalled() {
  const listed = 'node_modules/.package-lock.json';
  if (!existsSync(listed)) return false;
  const installed = readJson(listed).packages;
  return Object.entries(readJson('package-lock.json').packages).every(
    ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version,
  );
}

function filesIn(path) {
  if (!existsSync(path)) return [];
  return statSync(path).isDirectory()
    ? readdirSync(path).flatMap((name) => filesIn(join(path, name)))
    : [path];
}

function sourceHash() {
  const hash = createHash('sha256');
  for (const file of BUILD_INPUTS.flatMap(filesIn)) hash.update(file).update(readFileSync(file));
  return hash.digest('hex');
}

function build() {
  const source = sourceHash();
  if (existsSync(BUILD_STAMP) && readFileSync(BUILD_STAMP, 'utf8') === source) return;
  // What a source file that is gone left behind would be packed.
  rmSync('dist', { recursive: true, force: true });
  npm('building', 'run', 'build');
  writeFileSync(BUILD_STAMP, source);
}

if (process.env.npm_lifecycle_event === 'prepare') {
  // After `npm ci --omit=dev` there is no compiler, and no build is wanted.
  if (existsSync('node_modules/typescript')) build();
} else {
  if (!isInstalled()) npm('installing packages', 'ci', '--include=dev', '--no-audit', '--no-fund');
  build();
}
