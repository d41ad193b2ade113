// Installs and builds what is missing, so that `npm start` and `npm test` work in a fresh clone.
// As `prepare`, it builds for `npm pack` and for an install from git.
// It has only Node.js to work with, and prints to standard error alone.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import { whyUnsupported } from './install/supported.mjs';

const BUILD_INPUTS = [
  'libs',
  'services',
  'patches',
  'scripts/build-page.mjs',
  'tsconfig.json',
  'package-lock.json',
];
const BUILD_STAMP = 'dist/.built-from';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

function npm(doing, ...args) {
  console.error(`crosswire: ${doing}...`);
  const { status } = spawnSync(process.execPath, [process.env.npm_execpath, ...args], {
    stdio: ['ignore', 2, 2],
    // A global install hands its flag down to every npm that its scripts run.
    env: {
      ...process.env,
      ONNXRUNTIME_NODE_INSTALL: 'skip',
      npm_config_global: 'false',
      npm_config_location: 'project',
    },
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

function install() {
  if (!isInstalled()) npm('installing packages', 'ci', '--include=dev', '--no-audit', '--no-fund');
}

/**
 * To build a package from git, npm runs `npm install` in a temporary clone. In a global install that one is global
 * too: it installs no packages there, and puts a link to the clone where the built package is about to be unpacked.
 */
function undoLinkToClone() {
  const folder = process.platform === 'win32' ? 'node_modules' : 'lib/node_modules';
  const place = join(process.env.npm_config_global_prefix, folder, readJson('package.json').name);
  if (!existsSync(place) || realpathSync(place) !== realpathSync('.')) return;
  unlinkSync(place);
  mkdirSync(place);
}

function prepare() {
  if (process.env.npm_config_global === 'true' || process.env.npm_config_location === 'global') {
    // npm prepares the clone twice, and is done with the link only the second time.
    if (process.env._PACOTE_NO_PREPARE_) return;
    if (basename(process.cwd()).startsWith('git-clone')) undoLinkToClone();
    install();
  }
  npm('patching', 'run', '-s', 'patch');
  // After `npm ci --omit=dev` there is no compiler, and no build is wanted.
  if (existsSync('node_modules/typescript')) build();
}

const unsupported = whyUnsupported();
if (unsupported) {
  console.error(`crosswire: ${unsupported}`);
  process.exit(1);
}
if (process.env.npm_lifecycle_event === 'prepare') prepare();
else {
  install();
  build();
}
