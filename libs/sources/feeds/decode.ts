import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import { constants, gunzipSync } from 'node:zlib';
import { decodeBuffer } from 'encoding-sniffer';
import { ResultType, Sniffer } from 'encoding-sniffer/sniffer';
import { codeOf } from '../../platform/errors/index.ts';
import type { Limits } from '../../platform/settings/index.ts';
import type { DocumentOptions } from './feed.ts';
import { FeedError, tooLarge } from './feed-error.ts';

/** How far into a page its charset may be declared. In a feed, a `<meta>` so far in belongs to an item. */
export const PAGE_HEAD = 8192;

/** The web's encodings, by the detector's names. Those that the decoder calls otherwise are in `LABELS`. */
const DETECTED = [
  ...['utf-8', 'big5', 'gb18030', 'euc-jp', 'cp932', 'cp949', 'cp874', 'koi8-r', 'koi8-u'],
  ...['iso-8859-2', 'iso-8859-7', ...[0, 1, 2, 3, 4, 5, 6, 7, 8].map((last) => `windows-125${last}`)],
];
const LABELS: Record<string, string> = { CP932: 'shift_jis', CP949: 'euc-kr', CP874: 'windows-874' };
/** Below this the detector guesses. Chinese, Japanese and Korean share their bytes, and so need more. */
const LEAST_CONFIDENCE = { alphabet: 0.02, eastAsian: 0.2 };
const EAST_ASIAN = /^(big5|gb18030|euc-jp|cp932|cp949)$/i;
/** The share of a document that its declared encoding may fail to decode. */
const MOST_LOST = 0.01;

/**
 * Decodes by the byte-order mark, the `encoding` setting, the header's charset or the document's declaration.
 * With none of them it is UTF-8, as XML and JSON have it, or what jschardet finds. Throws a `FeedError` in doubt.
 */
export function decode(
  whole: Uint8Array,
  { encoding, contentType = '' }: Pick<DocumentOptions, 'encoding' | 'contentType'>,
  declaredWithin = 200,
): string {
  // An XML declaration counts only at the very start, and templates often leave blank lines before it.
  const start = whole.findIndex((byte) => byte !== 0x20 && byte !== 0x0a && byte !== 0x0d && byte !== 0x09);
  const skipped = whole[start] === 0x3c && whole[start + 1] === 0x3f ? start : 0;
  const bytes = Buffer.from(whole.buffer, whole.byteOffset + skipped, whole.length - skipped);
  const sniffer = new Sniffer({
    maxBytes: declaredWithin,
    userEncoding: encoding,
    transportLayerEncodingLabel: /charset\s*=\s*["']?([\w.:-]+)/i.exec(contentType)?.[1],
    defaultEncoding: 'utf-8',
  });
  sniffer.write(bytes);
  const text = decodeBuffer(bytes, { userEncoding: sniffer.encoding });
  const lost = encoding || isUtf8(bytes) ? 0 : countOf(/\ufffd/g, text);
  // A teaser that was cut inside a letter does not put the encoding of the rest in doubt.
  if (lost === 0 || lost < countOf(/[^\p{ASCII}\ufffd]/gu, text)) return text;
  if (sniffer.resultType === ResultType.DEFAULT) return decodeBuffer(bytes, { userEncoding: detect(bytes) });
  if (lost <= MOST_LOST * text.length) return text;
  throw inDoubt(`its text is not in ${sniffer.encoding}, which it claims to be`);
}

const countOf = (pattern: RegExp, text: string) => text.length - text.replace(pattern, '').length;

function detect(bytes: Uint8Array): string {
  // Required when first needed: its tables are large, and few documents need them.
  const jschardet: typeof import('jschardet') = createRequire(import.meta.url)('jschardet');
  const { encoding, confidence } = jschardet.detect(bytes, { detectEncodings: DETECTED });
  const least = LEAST_CONFIDENCE[EAST_ASIAN.test(encoding ?? '') ? 'eastAsian' : 'alphabet'];
  if (encoding && confidence >= least) return LABELS[encoding] ?? encoding;
  throw inDoubt('it is not UTF-8, and neither declares its encoding nor shows it plainly');
}

function inDoubt(cause: string): FeedError {
  return new FeedError('unknown', `${cause}: name the encoding, as in --encoding windows-1251`);
}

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
