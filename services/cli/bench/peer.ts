import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Article } from '../../../libs/events/index.ts';
import { Failure, messageOf } from '../../../libs/platform/errors/index.ts';

/** Runs another program on the same articles, and gives the seconds that it reports in JSON on its last line. */
export async function timePeer(
  command: string,
  articles: readonly Article[],
  signal: AbortSignal,
): Promise<number> {
  const [program = '', ...words] = command.trim().split(/\s+/);
  const folder = mkdtempSync(join(tmpdir(), 'crosswire-peer-'));
  const file = join(folder, 'articles.jsonl');
  try {
    writeFileSync(file, articles.map((article) => `${JSON.stringify({ title: '', ...article })}\n`).join(''));
    const { stdout } = await promisify(execFile)(program, [...words, file], { signal, maxBuffer: 1e8 });
    const seconds = Number(/"seconds": ?([\d.]+)/.exec(stdout.trimEnd().split('\n').at(-1) ?? '')?.[1]);
    if (!(seconds > 0)) throw new Error('its last line has no "seconds"');
    return seconds;
  } catch (error) {
    signal.throwIfAborted();
    throw new Failure(`the peer failed: ${messageOf(error)}`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
