import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { expect, onTestFinished, vi } from 'vitest';
import { describeNeeding } from '../support/needs.ts';
import { findProgram } from '../support/programs.ts';

/** These tests start many processes. The time only has to end a test that hangs. */
export const LONG = 600_000;

export function describeWithPrograms(programs: string[], name: string, suite: () => void): void {
  describeNeeding(programs.join(' and '), programs.every(findProgram), name, suite);
}

/** Standard output. Rejects, with both streams in the message, if the program fails. */
export async function outputOf([program, ...args]: string[], env?: NodeJS.ProcessEnv): Promise<string> {
  const { stdout } = await promisify(execFile)(program!, args, { env: { ...process.env, ...env } }).catch(
    (error) => Promise.reject(new Error(`${error.message}\n${error.stdout}`)),
  );
  return stdout;
}

export interface Started {
  /** Waits until `check` passes, and fails at once, with what the program printed, if that ends first. */
  until<T>(check: () => Promise<T> | T): Promise<T>;
  printed(): string;
}

/** Starts a server that ends with the test. */
export function start([program, ...args]: string[], env: NodeJS.ProcessEnv = process.env): Started {
  const child = spawn(program!, args, { env, stdio: ['ignore', 'pipe', 'pipe'] });
  let printed = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => {
      printed += text;
    });
  }
  const closed = once(child, 'close');
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await closed;
  });
  const hasEnded = () => child.exitCode !== null || child.signalCode !== null;
  return {
    printed: () => printed,
    async until(check) {
      const passed = await vi.waitFor(async () => hasEnded() || { value: await check() }, {
        timeout: LONG / 2,
        interval: 500,
      });
      expect(passed, `${program} ended:\n${printed.slice(-4000)}`).not.toBe(true);
      return (passed as any).value;
    },
  };
}
