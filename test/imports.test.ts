import { spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { expect, it } from 'vitest';
import config from '../.dependency-cruiser.cjs';
import { temporaryFolder } from './support/folders.ts';

/** A file, what it imports, and the one rule that this breaks. */
const IMPORTS = [
  ['libs/events/index.ts', 'libs/events/index.ts', 'no-cycles'],
  ['libs/events/a.ts', 'no-such-package', 'imports-resolve'],
  ['libs/news/one/a.ts', 'libs/lab/one/index.ts', 'imports-run-down'],
  ['libs/sdk/a.ts', 'services/monitor/index.ts', 'imports-run-down'],
  ['services/embed/a.ts', 'services/cluster/index.ts', 'services-meet-on-topics'],
  ['services/monitor/a.ts', 'services/cli/index.ts', 'nothing-imports-the-commands'],
  ['services/embed/b.ts', 'libs/lab/one/index.ts', 'no-stage-imports-the-laboratory'],
  ['services/cli/a.ts', 'services/monitor/inner.ts', 'index-is-the-public-face'],
  ['libs/lab/one/a.ts', 'libs/lab/two/inner.ts', 'index-is-the-public-face'],
  ['services/embed/c.ts', 'kafkajs', 'only-stream-knows-kafkajs'],
  ['libs/vectors/one/a.ts', 'node:fs', 'algorithms-use-no-system-module'],
  ['libs/news/one/b.ts', 'libs/models/one/index.ts', 'algorithms-use-no-impure-lib'],
  ['libs/language/one/a.ts', 'undici', 'algorithms-use-no-impure-lib'],
] as const;

it('has each rule on imports refuse what it is there for, also in a lazy import', () => {
  const cwd = temporaryFolder();
  const write = (file: string, text: string) => {
    mkdirSync(dirname(join(cwd, file)), { recursive: true });
    writeFileSync(join(cwd, file), text);
  };
  for (const [file, target] of IMPORTS) {
    const isOurs = target.endsWith('.ts');
    if (isOurs) write(target, '');
    write(file, `await import('${isOurs ? `./${relative(dirname(file), target)}` : target}');`);
  }
  symlinkSync(resolve('node_modules'), join(cwd, 'node_modules'));
  const flags = ['--config', resolve('.dependency-cruiser.cjs'), '--output-type', 'json'];
  const { stdout } = spawnSync('node_modules/.bin/depcruise', [...flags, 'libs', 'services'], { cwd });
  const found = JSON.parse(String(stdout)).summary.violations.map(({ from, rule }) => [from, rule.name]);
  expect(found.sort()).toEqual(IMPORTS.map(([file, , rule]) => [file, rule]).sort());
  expect(new Set(found.map(([, rule]) => rule))).toEqual(new Set(config.forbidden.map(({ name }) => name)));
});
