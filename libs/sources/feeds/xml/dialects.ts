import type { ParsedFeed } from '../feed.ts';

/** One family of XML feeds. */
export interface Dialect {
  format: ParsedFeed['format'];
  root: string;
  /** What its items are called, rightly or by mistake. */
  items: string[];
  /** What rss-parser expects them to be called. */
  item: string;
  /** The document that rss-parser expects around the channel's fields and the items. */
  document(channel: string, items: string): string;
}

const rss = (channel: string, items: string) =>
  `<rss version="2.0"><channel>${channel}${items}</channel></rss>`;

const rdf = (channel: string, items: string) => `<rdf:RDF><channel>${channel}</channel>${items}</rdf:RDF>`;

export const DIALECTS: Dialect[] = [
  { format: 'rss', root: 'rss', items: ['item', 'entry'], item: 'item', document: rss },
  { format: 'rss', root: 'channel', items: ['item'], item: 'item', document: rss },
  { format: 'rdf', root: 'rdf:rdf', items: ['item'], item: 'item', document: rdf },
  { format: 'rdf', root: 'rdf', items: ['item'], item: 'item', document: rdf },
  {
    format: 'atom',
    root: 'feed',
    items: ['entry'],
    item: 'entry',
    document: (channel, items) => `<feed version="1.0">${channel}${items}</feed>`,
  },
  // rss-parser knows no sitemaps, but one has the shape of a channel with no fields.
  { format: 'sitemap', root: 'urlset', items: ['url'], item: 'item', document: rss },
];
