import { isUtf8 } from 'node:buffer';
import { decodeBuffer } from 'encoding-sniffer';

/** How far into a page its charset may be declared. In a feed, a `<meta>` so far in belongs to an item. */
export const PAGE_HEAD = 8192;

/** Decodes by byte-order mark, then by the header's charset, then by what the document declares. */
export function decode(bytes: Uint8Array, contentType = '', declaredWithin = 200): string {
  // An XML declaration counts only at the very start, and templates often leave blank lines before it.
  const start = bytes.findIndex((byte) => byte !== 0x20 && byte !== 0x0a && byte !== 0x0d && byte !== 0x09);
  const skipped = bytes[start] === 0x3c && bytes[start + 1] === 0x3f ? start : 0;
  return decodeBuffer(Buffer.from(bytes.buffer, bytes.byteOffset + skipped, bytes.length - skipped), {
    maxBytes: declaredWithin,
    transportLayerEncodingLabel: /charset\s*=\s*["']?([\w.:-]+)/i.exec(contentType)?.[1],
    defaultEncoding: isUtf8(bytes) ? 'utf-8' : 'windows-1252',
  });
}
