import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, it } from 'vitest';
import { temporaryFolder } from './support/folders.ts';

/** Runs the check on a project of one module. */
function check(...lines: string[]) {
  const cwd = temporaryFolder();
  for (const folder of ['libs', 'services', 'dist/libs']) mkdirSync(join(cwd, folder), { recursive: true });
  writeFileSync(join(cwd, 'package.json'), '{ "type": "module" }');
  for (const file of ['libs/one.ts', 'dist/libs/one.js']) writeFileSync(join(cwd, file), lines.join('\n'));
  const { status, stdout } = spawnSync(process.execPath, [resolve('scripts/check/patterns.mjs')], {
    cwd,
    encoding: 'utf8',
  });
  return { status, faults: Array.from(stdout.matchAll(/^libs\/one\.ts:(\d+: \w+)/gm), ([, fault]) => fault) };
}

it('passes patterns that take linear time', () => {
  const lines = [
    String.raw`const end = /(?<!\s)\s+$/;`,
    String.raw`const aside = new RegExp('\\(.{0,200}\\)');`,
  ];
  expect(check(...lines)).toEqual({ status: 0, faults: [] });
});

it('names each pattern that is slow or cannot be seen, by its line', () => {
  const dateline = String.raw`^(?:\p{Lu}[\p{L}.'’-]+ ?){1,3}, (?:\p{Lu}[\p{L}.'’-]+ ?){1,3}(?:[–—]|--) (?=\p{Lu})`;
  const { status, faults } = check(
    '// Un été: letters of two bytes move no line.',
    String.raw`export const trim = (text) => text.replace(/\s+$/, '');`,
    'const nested = /^(a+)+$/;',
    `const built = new RegExp(['^•+ ?', ${JSON.stringify(dateline)}].join('|'), 'u');`,
    'const counted = /^(?:a{1,100}){1,100}$/;',
    'export const late = (word) => new RegExp(word);',
    "export const coerced = (text) => text.match('a+b');",
  );
  expect(status).toBe(1);
  expect(faults.sort()).toEqual([
    '2: polynomial',
    '3: exponential',
    '4: polynomial',
    expect.stringMatching(/^5: (exponential|polynomial)/),
    '6: not',
    '7: not',
  ]);
});
