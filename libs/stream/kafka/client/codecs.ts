import { gunzipSync } from 'node:zlib';
import { Decompress } from 'fzstd';
import * as lz4 from 'lz4js';
import * as snappy from 'snappyjs';
import { codeOf } from '../../../platform/errors/index.ts';

/** Gives undefined, and stops early, if the result would have more than `most` bytes. */
type Codec = (packed: Buffer, most: number) => Uint8Array | undefined;

const gunzip: Codec = (packed, most) => {
  try {
    return gunzipSync(packed, { maxOutputLength: most });
  } catch (error) {
    if (codeOf(error) === 'ERR_BUFFER_TOO_LARGE') return undefined;
    throw error;
  }
};

/** Java's client writes snappy as sized blocks behind this mark and two version numbers; others, one bare block. */
const XERIAL_MARK = Buffer.from('\x82SNAPPY\0', 'latin1');
const XERIAL_HEADER_SIZE = 16;

function snappyBlocks(packed: Buffer): Buffer[] {
  if (!packed.subarray(0, XERIAL_MARK.length).equals(XERIAL_MARK)) return [packed];
  const blocks = [];
  for (let at = XERIAL_HEADER_SIZE; at < packed.length; ) {
    const end = at + 4 + packed.readUInt32BE(at);
    blocks.push(packed.subarray(at + 4, end));
    at = end;
  }
  return blocks;
}

/** A block begins with its length, seven bits to a byte. */
function snappyLength(block: Buffer): number {
  const start = block.subarray(0, 5);
  const digits = start.subarray(0, start.findIndex((byte) => byte < 0x80) + 1);
  return digits.reduceRight((length, byte) => length * 128 + (byte & 0x7f), 0);
}

const unsnappy: Codec = (packed, most) => {
  const blocks = snappyBlocks(packed);
  if (blocks.reduce((sum, block) => sum + snappyLength(block), 0) > most) return undefined;
  return Buffer.concat(blocks.map((block) => snappy.uncompress(block, most)));
};

const unlz4: Codec = (packed, most) => {
  // What does not fit is counted, and not kept.
  const room = new Uint8Array(Math.min(lz4.decompressBound(packed), most));
  const size = lz4.decompressFrame(packed, room);
  return size > room.length ? undefined : room.subarray(0, size);
};

const unzstd: Codec = (packed, most) => {
  const blocks: Uint8Array[] = [];
  let size = 0;
  try {
    new Decompress((block) => {
      size += block.length;
      if (size > most) throw new RangeError('too large');
      blocks.push(block);
    }).push(packed, true);
  } catch (error) {
    if (size > most) return undefined;
    throw error;
  }
  return Buffer.concat(blocks);
};

/** By their numbers in the protocol. kafkajs has only gzip of its own, and that with no limit. */
export const CODECS: Record<number, Codec> = { 1: gunzip, 2: unsnappy, 3: unlz4, 4: unzstd };
