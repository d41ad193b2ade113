// npm runs every package's `preinstall` before any `postinstall`. That of onnxruntime-node downloads CUDA libraries
// unless files of their names are there. crosswire never loads them, and offline the download fails.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { whyUnsupported } from './supported.mjs';

const RUNTIME = 'onnxruntime-node';

/** The project that holds a `node_modules` folder, and every package in it. */
function packagesAround(modules) {
  const within = (folder) => readdirSync(folder).map((name) => ({ name, path: join(folder, name) }));
  const packages = within(modules).flatMap((entry) => (entry.name[0] === '@' ? within(entry.path) : entry));
  return [dirname(modules), ...packages.map(({ path }) => path)]
    .map((folder) => join(folder, 'package.json'))
    .filter(existsSync)
    .map((file) => JSON.parse(readFileSync(file, 'utf8')));
}

function wantsRuntime({ name, dependencies, optionalDependencies, devDependencies }, index) {
  const installed = { ...dependencies, ...optionalDependencies, ...(index === 0 && devDependencies) };
  return name !== 'crosswire' && RUNTIME in installed;
}

function spareCudaDownload() {
  const require = createRequire(import.meta.url);
  const folder = dirname(require.resolve(`${RUNTIME}/package.json`));
  // Another package that shares this copy may want its GPU.
  if (packagesAround(dirname(folder)).some(wantsRuntime)) return;
  const { requirements, manifests } = require(join(folder, 'script/install-metadata.js'));
  const platform = `${process.platform}/${process.arch}`;
  for (const name of requirements[platform] ?? []) {
    for (const file of Object.keys(manifests[`${platform}:${name}`]))
      writeFileSync(join(folder, 'bin/napi-v6', platform, file), '', { flag: 'a' });
  }
}

const unsupported = whyUnsupported();
if (unsupported) {
  console.error(`crosswire: ${unsupported}`);
  process.exit(1);
}
try {
  spareCudaDownload();
} catch {
  // The runtime is optional, and its layout may change. Where its own install then fails, WebAssembly stands in.
}
