import { parse } from 'tldts';
import type { CompleteArticle } from '../../events/index.ts';

/** Who published an article, as far as the article itself tells. */
export interface Outlet {
  /** The same for the editions of one outlet, where their names or sites show it. */
  name: string;
  /** Absent where a setting named the publisher, which wins over the address. */
  site?: { host: string; domain: string };
}

/** A shorter name of a site turns up inside other words by chance. */
const SHORTEST_INFIX = 5;

/**
 * The site names the outlet when the source's name agrees with it, or when there is no source. Otherwise the
 * source does, since the address may be an aggregator's.
 */
export function outletOf({ id, publisher, source, url, feed }: CompleteArticle): Outlet {
  if (publisher) return { name: wordsOf(publisher).join('') || publisher };
  const { hostname, domain, domainWithoutSuffix } = siteOf(url ?? feed ?? '');
  const site = hostname && domain ? { host: hostname.replace(/^www\./, ''), domain } : undefined;
  const label = wordsOf(domainWithoutSuffix ?? '').join('');
  if (!source) return { name: label || hostname || id, site };

  const words = wordsOf((/^\S+\.\p{L}+$/u.test(source) && siteOf(source).domainWithoutSuffix) || source);
  const name = words.join('') || source;
  const agrees = words.includes(label) || (label.length >= SHORTEST_INFIX && name.includes(label));
  return { name: agrees ? label : name, site };
}

/** Whether two outlets are one: by name, or as editions that each have a host under one domain. */
export function isSameOutlet(a: Outlet, b: Outlet): boolean {
  if (a.name === b.name) return true;
  return a.site !== undefined && a.site.domain === b.site?.domain && a.site.host !== b.site.host;
}

function siteOf(address: string) {
  return parse(address, { allowPrivateDomains: true });
}

function wordsOf(name: string): string[] {
  const plain = name.toLowerCase().normalize('NFKD');
  return plain.replace(/(?<=\p{sc=Latin})\p{M}+/gu, '').match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}
