import { expect } from 'vitest';
import { Cli, crosswire } from './cli.ts';

/** Every service that contacts no outlet. */
export const AFTER_INGEST = ['--only', 'embed,cluster,summarizer,alerter,api'];

/** Starts `run` on a free port, and waits until it says where it serves. */
export async function startMonitor(args: string[], env?: NodeJS.ProcessEnv) {
  const cli = new Cli(['run', '--port', '0', ...args], { env });
  const [, origin] = await cli.printed(/serving (http:\/\/[\d.:]+)/);
  return { cli, origin: origin! };
}

export async function publish(store: string[], ...articles: object[]): Promise<void> {
  const input = articles.map((article) => `${JSON.stringify(article)}\n`).join('');
  expect(await crosswire(['publish', '-', ...store], { input })).toMatchObject({ status: 0 });
}

/** What `token` or `link` prints. */
export async function credential(args: string[], env?: NodeJS.ProcessEnv): Promise<string> {
  const { status, stdout, stderr } = await crosswire(args, { env });
  expect([status, stderr]).toEqual([0, '']);
  return stdout.trim();
}
