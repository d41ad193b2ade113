import { decompress as unzstd } from 'fzstd';
import kafkajs from 'kafkajs';
import * as lz4 from 'lz4js';
import * as snappy from 'snappyjs';

/** Java's client writes snappy as sized blocks behind this mark and two version numbers; others, one bare block. */
const XERIAL_MARK = Buffer.from('\x82SNAPPY\0', 'latin1');
const XERIAL_HEADER_SIZE = 16;

function unsnappy(packed: Buffer): Buffer {
  if (!packed.subarray(0, XERIAL_MARK.length).equals(XERIAL_MARK)) return snappy.uncompress(packed);
  const blocks = [];
  for (let at = XERIAL_HEADER_SIZE; at < packed.length; ) {
    const end = at + 4 + packed.readUInt32BE(at);
    blocks.push(snappy.uncompress(packed.subarray(at + 4, end)));
    at = end;
  }
  return Buffer.concat(blocks);
}

function reader(decompress: (packed: Buffer) => Uint8Array) {
  return () => ({
    async decompress(packed: Buffer) {
      const { buffer, byteOffset, byteLength } = decompress(packed);
      return Buffer.from(buffer, byteOffset, byteLength);
    },
  });
}

/** Lets kafkajs read whatever other producers compress with. It has only gzip of its own. */
export function registerCodecs(): void {
  const { CompressionCodecs, CompressionTypes } = kafkajs;
  CompressionCodecs[CompressionTypes.Snappy] = reader(unsnappy);
  CompressionCodecs[CompressionTypes.LZ4] = reader((packed) => lz4.decompress(packed));
  CompressionCodecs[CompressionTypes.ZSTD] = reader((packed) => unzstd(packed));
}
