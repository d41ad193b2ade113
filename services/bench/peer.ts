import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Failure, messageOf } from '../../libs/platform/errors/index.ts';
import type { Rig } from './rig.ts';

/** Runs another program on the same articles, and gives the seconds that it reports in JSON on its last line. */
export async function* peerSeconds(
  { folder, articles, signal }: Rig,
  command: string,
): AsyncIterable<number> {
  const [program = '', ...words] = command.trim().split(/\s+/);
  const file = join(folder, 'articles.jsonl');
  try {
    writeFileSync(file, articles.map((article) => `${JSON.stringify({ title: '', ...article })}\n`).join(''));
    const { stdout } = await promisify(execFile)(program, [...words, file], { signal, maxBuffer: 1e8 });
    const seconds = Number(/"seconds": ?([\d.]+)/.exec(stdout.trimEnd().split('\n').at(-1) ?? '')?.[1]);
    if (!(seconds > 0)) throw new Error('its last line has no "seconds"');
    yield seconds;
  } catch (error) {
    signal.throwIfAborted();
    throw new Failure(`the peer failed: ${messageOf(error)}`);
  }
}
