import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import { whyUnsupported } from '../scripts/install/supported.mjs';
import { temporaryFolder } from './support/folders.ts';

const run = promisify(execFile);

describe('npm start without its dashes, as PowerShell runs it', () => {
  const start = (...args: string[]) =>
    run('npm', ['start', '--ignore-scripts', ...args]).catch((failure) => failure);

  it('gets the flags that npm kept', async () => {
    // The two exclude each other, so nothing starts.
    const { stderr } = await start('--demo', '--feeds=list.opml');
    expect(stderr).toMatch(/'--demo' cannot be used with option '--feeds/);
  });

  it('gets a negated flag, and a value after an equals sign', async () => {
    const data = temporaryFolder();
    const { code } = await start('tail', 'alerts', '--no-follow', `--data=${data}`);
    expect([code, existsSync(join(data, 'store.sqlite'))]).toEqual([undefined, true]);
  });

  it('gets a flag that npm takes for an abbreviation', async () => {
    expect((await start('stories', '--read')).stderr).toContain("unknown option '--read'");
  });

  it('refuses a flag that was parted from its value', async () => {
    const { code, stderr } = await start('--feeds', 'list.opml');
    expect([code, stderr]).toEqual([2, expect.stringContaining('npm start "--" --feeds')]);
  });
});

it.each([
  ['linux', 'x64', '20.19.0', undefined],
  ['darwin', 'x64', '22.12.0', undefined],
  ['win32', 'x64', '23.0.0', undefined],
  ['linux', 'x64', '20.18.3', /Node\.js 20\.18\.3; install 20\.19/],
  ['linux', 'x64', '21.7.3', /22\.12 or later/],
  ['linux', 'x64', '22.11.0', /22\.12 or later/],
  ['win32', 'arm64', '24.0.0', /x64 build of Node\.js/],
  ['freebsd', 'x64', '24.0.0', /no build for freebsd/],
])('on %s %s with Node.js %s, says %s', (platform, arch, node, why) => {
  expect(whyUnsupported({ platform, arch, versions: { node } })).toEqual(why && expect.stringMatching(why));
});

describe.runIf(process.platform === 'linux' && process.arch === 'x64')('an install', () => {
  async function isCudaSpared(project: object): Promise<boolean> {
    const folder = temporaryFolder();
    const runtime = join(folder, 'node_modules/onnxruntime-node');
    const binaries = join(runtime, 'bin/napi-v6/linux/x64');
    mkdirSync(binaries, { recursive: true });
    for (const part of ['package.json', 'script'])
      cpSync(join('node_modules/onnxruntime-node', part), join(runtime, part), { recursive: true });
    for (const part of ['package.json', 'scripts/install'])
      cpSync(part, join(folder, 'node_modules/crosswire', part), { recursive: true });
    writeFileSync(join(folder, 'package.json'), JSON.stringify(project));
    await run(process.execPath, [join(folder, 'node_modules/crosswire/scripts/install/preinstall.mjs')]);
    return existsSync(join(binaries, 'libonnxruntime_providers_cuda.so'));
  }

  it('leaves ONNX Runtime nothing to download', async () => {
    expect(await isCudaSpared({})).toBe(true);
  });

  it('leaves it alone in a project that uses it too', async () => {
    expect(await isCudaSpared({ dependencies: { 'onnxruntime-node': '*' } })).toBe(false);
  });
});
