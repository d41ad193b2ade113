import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { temporaryFolder } from './folders.ts';

export const MAIN = fileURLToPath(new URL('../../dist/services/cli/main.js', import.meta.url));

/** The model is in no cache, and its server refuses connections. */
export function withoutModel(): NodeJS.ProcessEnv {
  return { XDG_CACHE_HOME: temporaryFolder(), HF_ENDPOINT: 'http://127.0.0.1:9', NO_PROXY: '127.0.0.1' };
}

export interface CliOptions {
  /** An empty folder unless given, so that no configuration or store lies about. */
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  input?: string | Buffer;
}

export interface Ended {
  /** Null when a signal ended it. */
  status: number | null;
  stdout: string;
  stderr: string;
  /** Standard output as JSON Lines. */
  rows(): any[];
}

/** The built program, running. It is killed when the test ends. */
export class Cli {
  readonly child: ChildProcess;
  readonly ended: Promise<Ended>;
  stdout = '';
  stderr = '';

  constructor(args: string[], { cwd = temporaryFolder(), env, input = '' }: CliOptions = {}) {
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^(CROSSWIRE_|NODE_ENV$|FORCE_COLOR$)/.test(name),
    );
    // The built-in translator would download its models, so a test that wants one names a mirror or a server.
    const translates = Object.keys(env ?? {}).some((name) => name.startsWith('CROSSWIRE_TRANSLATOR'));
    inherited.push(
      translates ? ['CROSSWIRE_TRANSLATOR_MIRROR', 'http://127.0.0.1:9'] : ['CROSSWIRE_TRANSLATOR', 'off'],
    );
    this.child = spawn(process.execPath, [MAIN, ...args], {
      cwd,
      env: { ...Object.fromEntries(inherited), ...env },
    });
    this.child.stdin!.on('error', () => {}).end(input);
    this.child.stdout!.setEncoding('utf8').on('data', (text) => {
      this.stdout += text;
    });
    this.child.stderr!.setEncoding('utf8').on('data', (text) => {
      this.stderr += text;
    });
    this.ended = once(this.child, 'close').then(([status]) => {
      const { stdout, stderr } = this;
      return {
        status,
        stdout,
        stderr,
        rows: () =>
          stdout
            .split('\n')
            .filter(Boolean)
            .map((line) => JSON.parse(line)),
      };
    });
    onTestFinished(async () => void (await this.stop('SIGKILL')));
  }

  /** Waits until it has printed something that matches, on either stream. */
  async printed(pattern: RegExp): Promise<RegExpExecArray> {
    await expect.poll(() => this.stdout + this.stderr, { timeout: 100_000 }).toMatch(pattern);
    return pattern.exec(this.stdout + this.stderr)!;
  }

  stop(signal: NodeJS.Signals = 'SIGINT'): Promise<Ended> {
    this.child.kill(signal);
    return this.ended;
  }
}

/** Runs the built program to its end. */
export function crosswire(args: string[], options?: CliOptions): Promise<Ended> {
  return new Cli(args, options).ended;
}
