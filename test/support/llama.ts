import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { temporaryFolder } from './folders.ts';
import { describeNeeding } from './needs.ts';
import { findProgram } from './programs.ts';
import { tinyModel } from './tiny-model.ts';

export function describeWithLlama(name: string, suite: () => void): void {
  describeNeeding("llama.cpp's llama-server", findProgram('llama-server') !== undefined, name, suite);
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** A real llama.cpp server with a tiny model, until the test ends. */
export async function startLlama(flags = ['--embeddings', '--pooling', 'mean']) {
  const model = join(temporaryFolder(), 'tiny.gguf');
  writeFileSync(model, tinyModel());
  const port = String(await freePort());
  const url = `http://127.0.0.1:${port}`;
  let child: ChildProcess;
  let exited: Promise<unknown>;

  async function start() {
    const args = ['--model', model, '--host', '127.0.0.1', '--port', port, '--threads', '1', ...flags];
    child = spawn('llama-server', args, { stdio: ['ignore', 'ignore', 'pipe'] });
    exited = once(child, 'close');
    let log = '';
    child.stderr!.on('data', (chunk) => {
      log += chunk;
    });
    const isUp = () =>
      fetch(`${url}/health`).then(
        ({ ok }) => ok,
        () => false,
      );
    await vi.waitUntil(async () => child.exitCode !== null || child.signalCode !== null || isUp(), 100_000);
    if (!(await isUp())) throw new Error(`llama-server did not start:\n${log}`);
  }

  async function stop() {
    child.kill('SIGKILL');
    await exited;
  }

  onTestFinished(stop);
  await start();
  return { url, start, stop };
}
