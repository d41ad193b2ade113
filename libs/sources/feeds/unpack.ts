import { constants, gunzipSync } from 'node:zlib';
import { codeOf } from '../../platform/errors/index.ts';
import type { Limits } from '../../platform/settings/index.ts';
import { FeedError, tooLarge } from './feed-error.ts';

/** A document's bytes, within its limit. Sitemaps and saved feeds are often gzipped files. */
export function unpack(
  bytes: Uint8Array,
  what: string,
  limit: 'feedSize' | 'pageSize',
  limits: Limits,
): Uint8Array {
  if (bytes.length > limits[limit]) throw tooLarge(what, limit, limits);
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: limits[limit], finishFlush: constants.Z_SYNC_FLUSH });
  } catch (error) {
    if (codeOf(error) === 'ERR_BUFFER_TOO_LARGE') throw tooLarge(what, limit, limits);
    throw new FeedError('unknown', `${what} is a damaged gzip file`);
  }
}
