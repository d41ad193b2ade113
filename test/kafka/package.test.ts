import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { temporaryFolder } from '../support/folders.ts';

const run = promisify(execFile);

it('packs a kafkajs that has every patch', async () => {
  const folder = temporaryFolder();
  await run('npm', ['pack', '--ignore-scripts', '--pack-destination', folder]);
  const tarball = join(folder, readdirSync(folder)[0]!);
  for (const name of readdirSync('patches')) {
    const patch = readFileSync(join('patches', name), 'utf8');
    const [, path] = /^\+\+\+ b\/(.*)/m.exec(patch)!;
    const { stdout: packed } = await run('tar', ['-xzOf', tarball, `package/${path}`]);
    for (const [, added] of patch.matchAll(/^\+ (.*)/gm)) expect(packed).toContain(added);
  }
});
