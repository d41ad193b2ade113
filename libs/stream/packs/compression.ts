import { brotliCompressSync, brotliDecompressSync, constants, crc32 } from 'node:zlib';

/** Brotli's quality. What passes is hardly worth any time, and higher ones gain little for what stays. */
const QUALITY = { passing: 2, lasting: 5 };
const CHECKSUM_BYTES = 4;

/** Brotli, then a checksum, since it has none of its own. */
export function compress(bytes: Uint8Array, kind: keyof typeof QUALITY): Buffer {
  const params = {
    [constants.BROTLI_PARAM_QUALITY]: QUALITY[kind],
    [constants.BROTLI_PARAM_SIZE_HINT]: bytes.length,
  };
  const compressed = brotliCompressSync(bytes, { params });
  return Buffer.concat([compressed, checksumOf(compressed)]);
}

export function decompress(stored: Uint8Array): Buffer {
  const compressed = stored.subarray(0, -CHECKSUM_BYTES);
  if (!checksumOf(compressed).equals(stored.subarray(-CHECKSUM_BYTES))) throw new Error('wrong checksum');
  return brotliDecompressSync(compressed, { chunkSize: 2 ** 16 });
}

function checksumOf(bytes: Uint8Array): Buffer {
  const checksum = Buffer.allocUnsafe(CHECKSUM_BYTES);
  checksum.writeUInt32LE(crc32(bytes));
  return checksum;
}
