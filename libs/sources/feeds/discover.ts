import { decodeHTMLAttribute } from 'entities';
import { decode, PAGE_HEAD } from './decode.ts';
import type { DocumentOptions } from './feed.ts';
import { resolveLink } from './links.ts';
import { type OpenTag, scan } from './markup/scan.ts';

const FEED_TYPE = /^\s*(application|text)\/((rss|atom|rdf)\+xml|feed\+json)/i;
/** Types that a page also gives to its API and its embeds. */
const VAGUE_TYPE = /^\s*(application|text)\/(xml|json)/i;
const FEED_ADDRESS =
  /\.(rss|atom|rdf)([?#]|$)|[/.=](rss2?|atom|feeds?)(\.(xml|json|php))?\/?([?#]|$)|\/(rss|feeds?)\/.{0,200}\.xml/i;

/** The feeds that a page points to: those it declares, then links that look like feeds, and comments last. */
export function discoverFeeds(
  bytes: Uint8Array,
  { url, ...declared }: Pick<DocumentOptions, 'url' | 'contentType' | 'encoding'>,
): string[] {
  let base: string | undefined;
  const found: { url: string; rank: number }[] = [];
  for (const tag of scan(decode(bytes, declared, PAGE_HEAD))) {
    if (tag.kind !== 'open' || !tag.attributes.has('href')) continue;
    const href = decodeHTMLAttribute(tag.attributes.get('href') ?? '').replace(/^feed:(?=http)/i, '');
    if (tag.name === 'base') base ??= resolveLink(href, url);
    const rank = rankOf(tag, href);
    const address = rank === undefined ? undefined : resolveLink(href, base ?? url);
    if (rank === undefined || !address) continue;
    found.push({ url: address, rank: /comments?\b/i.test(address) ? rank + 2 : rank });
  }
  return [...new Set(found.sort((a, b) => a.rank - b.rank).map(({ url }) => url))];
}

function rankOf({ name, attributes }: OpenTag, href: string): number | undefined {
  const type = attributes.get('type') ?? '';
  if (name === 'a') return FEED_TYPE.test(type) || FEED_ADDRESS.test(href) ? 1 : undefined;
  if (name !== 'link' || !/\b(alternate|feed)\b/i.test(attributes.get('rel') ?? 'alternate'))
    return undefined;
  return FEED_TYPE.test(type) || (VAGUE_TYPE.test(type) && FEED_ADDRESS.test(href)) ? 0 : undefined;
}
