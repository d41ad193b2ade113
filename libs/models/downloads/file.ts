import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import type { FileHandle } from 'node:fs/promises';

export interface ModelFile {
  name: string;
  size: number;
  sha256: string;
}

export async function sha256Of(source: string | FileHandle): Promise<string> {
  const hash = createHash('sha256');
  const reading = { start: 0, highWaterMark: 2 ** 20 };
  const chunks =
    typeof source === 'string'
      ? createReadStream(source, reading)
      : source.createReadStream({ ...reading, autoClose: false });
  for await (const chunk of chunks) hash.update(chunk);
  return hash.digest('hex');
}
