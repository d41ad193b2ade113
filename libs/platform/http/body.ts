import { pipeline, type Readable, type Transform } from 'node:stream';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import { formatBytes } from '../settings/index.ts';
import { HttpFailure } from './failure.ts';

export const ACCEPT_ENCODING = 'gzip, br';

const DECOMPRESSORS = new Map<string, () => Transform>([
  ['gzip', createUnzip],
  ['x-gzip', createUnzip],
  ['deflate', createUnzip],
  ['br', createBrotliDecompress],
]);

export interface SizeLimit {
  bytes: number;
  /** What a refusal names, such as `limits.feedSize`. */
  setting: string;
}

/** Collects a stream, decompressed as `encoding` says, and stops reading as soon as it passes the limit. */
export async function readBody(body: Readable, limit: SizeLimit, encoding = ''): Promise<Buffer> {
  const decompressor = DECOMPRESSORS.get(encoding.trim().toLowerCase());
  // A failure of either stream surfaces in the loop below.
  const plain = decompressor ? pipeline(body, decompressor(), () => {}) : body;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of plain) {
    size += chunk.length;
    if (size > limit.bytes) {
      throw new HttpFailure('over-limit', `it is larger than ${formatBytes(limit.bytes)} (${limit.setting})`);
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks, size);
}
