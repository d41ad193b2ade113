import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** As a user's shell has it: without what `npm run` passes on of this project's settings and programs. */
export const userEnvironment = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(?!config_registry)|CROSSWIRE_|INIT_CWD)/.test(name),
    ),
  ),
  PATH: process.env.PATH.split(':')
    .filter((folder) => !folder.endsWith('node_modules/.bin'))
    .join(':'),
};

/** A folder outside the checkout, removed at the end. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'crosswire-check-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Gives the command's standard output, and throws if it fails. */
export function run([program, ...args], { cwd, env } = {}) {
  console.log(`$ ${[program, ...args].join(' ')}`);
  return execFileSync(program, args, {
    cwd,
    env: { ...userEnvironment, ...env },
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
}

/** Runs the demo to its end with the given program, which must find stories that span languages. */
export function checkDemo(program, options) {
  const output = run([...program, 'run', '--demo', '--once', '--json', '--port', '0'], options);
  const { articles, stories, acrossLanguages, largest } = JSON.parse(output.trimEnd().split('\n').at(-1));
  assert(acrossLanguages > 0 && !largest[0].degraded, 'the demo ran without the model');
  console.log(`${articles} articles in ${stories} stories, ${acrossLanguages} across languages`);
}
