import { createReadStream } from 'node:fs';
import { addAbortSignal, pipeline, type Transform } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { DecodeStream } from 'encoding-sniffer';

/** The longest byte-order mark. */
export const MARK_BYTES = 3;

/** The start of a stream, read until `isEnough`, and the whole stream with that start put back. */
export async function peek<Chunk>(
  stream: AsyncIterable<Chunk>,
  isEnough: (start: Chunk[]) => boolean,
): Promise<[start: Chunk[], whole: AsyncIterable<Chunk>]> {
  const iterator = stream[Symbol.asyncIterator]();
  const start: Chunk[] = [];
  while (start.length === 0 || !isEnough(start)) {
    const next = await iterator.next();
    if (next.done) break;
    start.push(next.value);
  }
  async function* whole() {
    try {
      yield* start;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return [start, whole()];
}

/** A file's bytes, or those of standard input, unpacked if they are gzipped. */
export async function openBytes(file: string, signal: AbortSignal): Promise<AsyncIterable<Buffer>> {
  const stream = addAbortSignal(signal, file === '-' ? process.stdin : createReadStream(file));
  const [start, bytes] = await peek<Buffer>(stream, (chunks) => Buffer.concat(chunks).length > 1);
  const [first, second] = Buffer.concat(start);
  return first === 0x1f && second === 0x8b ? through(bytes, createGunzip()) : bytes;
}

/** Decodes by the byte-order mark, else by the encoding given, else as UTF-8. */
export function decodeStream(bytes: AsyncIterable<Buffer>, encoding = 'utf-8'): AsyncIterable<string> {
  return through(bytes, new DecodeStream({ maxBytes: MARK_BYTES, defaultEncoding: encoding }));
}

/** Tells a replacement character that a file really holds from one that stands for bytes that are not UTF-8. */
export class Utf8Check {
  failed = false;

  async *watch(bytes: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    const strict = new TextDecoder('utf-8', { fatal: true });
    for await (const chunk of bytes) {
      try {
        if (!this.failed) strict.decode(chunk, { stream: true });
      } catch {
        this.failed = true;
      }
      yield chunk;
    }
  }
}

/** All of a stream; undefined as soon as it is longer than `most`. */
export async function collect<Chunk extends { length: number }>(
  stream: AsyncIterable<Chunk>,
  most: number,
): Promise<Chunk[] | undefined> {
  const chunks: Chunk[] = [];
  let length = 0;
  for await (const chunk of stream) {
    length += chunk.length;
    if (length > most) return undefined;
    chunks.push(chunk);
  }
  return chunks;
}

/** An error on either side comes out of the transform, so the callback has nothing to do. */
function through(bytes: AsyncIterable<Buffer>, transform: Transform): Transform {
  return pipeline(bytes, transform, () => {});
}
