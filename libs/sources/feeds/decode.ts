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
  const sniff = (transportLayerEncodingLabel?: string) => {
    const sniffer = new Sniffer({
      maxBytes: declaredWithin,
      userEncoding: encoding,
      transportLayerEncodingLabel,
      defaultEncoding: 'utf-8',
    });
    sniffer.write(bytes);
    return sniffer;
  };
  const [byHeader, byDocument] = [sniff(/charset\s*=\s*["']?([\w.:-]+)/i.exec(contentType)?.[1]), sniff()];
  const sniffer = overrules(byDocument, byHeader, bytes) ? byDocument : byHeader;
  const text = decodeBuffer(bytes, { userEncoding: sniffer.encoding });
  if (encoding || isUtf8(bytes) || isMostlyWhole(text)) return text;
  const isDeclared = sniffer.resultType !== ResultType.DEFAULT;
  if (isDeclared && countOf(/\ufffd/g, text) > MOST_LOST * text.length)
    throw inDoubt(`its text is not in ${sniffer.encoding}, which it claims to be`);
  // A language with few accents loses little by a wrong declaration, but that is every accent it has.
  const detected = detect(bytes);
  if (detected) return decodeBuffer(bytes, { userEncoding: detected });
  if (isDeclared) return text;
  throw inDoubt('it is not UTF-8, and neither declares its encoding nor shows it plainly');
}

/**
 * Whether a document's declaration counts against its header. Servers put Latin-1 or UTF-8 on whatever they send,
 * so those two give way, unless UTF-8 is on one side and the bytes bear the header out.
 */
function overrules(byDocument: Sniffer, { encoding: header }: Sniffer, bytes: Buffer): boolean {
  if (byDocument.resultType === ResultType.DEFAULT) return false;
  if (byDocument.encoding === 'UTF-8') return isUtf8(bytes);
  return header === 'windows-1252' || (header === 'UTF-8' && !isMostlyWhole(bytes.toString()));
}

/** A teaser that was cut inside a letter does not put the encoding of the rest in doubt. */
function isMostlyWhole(text: string): boolean {
  const lost = countOf(/\ufffd/g, text);
  return lost === 0 || lost < countOf(/[^\p{ASCII}\ufffd]/gu, text);
}

const countOf = (pattern: RegExp, text: string) => text.length - text.replace(pattern, '').length;

function detect(bytes: Uint8Array): string | undefined {
  // Required when first needed: its tables are large, and few documents need them.
  const jschardet: typeof import('jschardet') = createRequire(import.meta.url)('jschardet');
  const { encoding, confidence } = jschardet.detect(bytes, { detectEncodings: DETECTED });
  const least = LEAST_CONFIDENCE[EAST_ASIAN.test(encoding ?? '') ? 'eastAsian' : 'alphabet'];
  return encoding && confidence >= least ? (LABELS[encoding] ?? encoding) : undefined;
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
