import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import manifest from '../package.json' with { type: 'json' };

it('packs what runs, and no more', async () => {
  const flags = ['--dry-run', '--json', '--ignore-scripts'];
  const { stdout } = await promisify(execFile)('npm', ['pack', ...flags], { maxBuffer: 2 ** 26 });
  const paths: string[] = JSON.parse(stdout)[0].files.map(({ path }: any) => path);
  const kinds = [
    /^(package\.json|README\.md|LICENSE)$/,
    /^dist\/(libs|services)\/.*(?<!\.test)\.js$/,
    /^dist\/libs\/(platform\/errors|events|sdk)\/.*\.d\.ts$/,
    /^demo\/.*\.xml$/,
    /^parameters\/\w+\.json$/,
    /^parameters\/tuning\/\w+\.safetensors$/,
    /^tables\//,
    /^scripts\/install\/\w+\.mjs$/,
    /^services\/api\/page\/static\//,
    /^node_modules\/kafkajs\//,
  ];
  expect(paths.filter((path) => !kinds.some((kind) => kind.test(path)))).toEqual([]);
  expect(kinds.filter((kind) => !paths.some((path) => kind.test(path)))).toEqual([]);
  const named = [manifest.bin, manifest.exports, manifest.imports].flatMap(Object.values);
  const isPacked = (name: string) => paths.some((path) => path.startsWith(name.replace(/^\.\/|\*$/g, '')));
  expect(named.filter((name) => !isPacked(name))).toEqual([]);
});
