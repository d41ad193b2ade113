import { fileURLToPath } from 'node:url';

/** Browsers and servers stop at about this length, so a longer link leads nowhere. */
const LONGEST_LINK = 8192;

/** A link as an HTTP(S) address: as written if it is one already, else resolved. Undefined for other schemes. */
export function resolveLink(link: string | undefined, base?: string): string | undefined {
  if (!link || link.length > LONGEST_LINK) return undefined;
  // Links inside CDATA are often escaped all the same.
  const written = link.trim().replace(/&(?:amp;|#0*38;)+/g, '&');
  if (written === '') return undefined;
  const url = /^www\.[^/]+\./i.test(written) ? URL.parse(`http://${written}`) : URL.parse(written, base);
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;
  return /^https?:\/\/[^\s\p{C}\\]+$/iu.test(written) ? written : url.href;
}

/** The base that nested `xml:base` values give. */
export function resolveBases(bases: string[] = [], outermost?: string): string | undefined {
  return bases.reduce<string | undefined>((outer, base) => resolveLink(base, outer) ?? outer, outermost);
}

export function isFile(address: string): boolean {
  return address.startsWith('file:');
}

/** The path of a `file:` address. Undefined for one that has none here, as when it names a host. */
export function pathOf(address: string): string | undefined {
  try {
    return fileURLToPath(address);
  } catch {
    return undefined;
  }
}
