import type { ParsedFeed } from '../feed.ts';
import type { OpenTag } from '../markup/scan.ts';

/** One family of XML feeds. */
export interface Dialect {
  format: ParsedFeed['format'];
  root: string;
  /** What its items are called, rightly or by mistake. */
  items: string[];
}

export const DIALECTS: Dialect[] = [
  { format: 'rss', root: 'rss', items: ['item', 'entry'] },
  { format: 'rss', root: 'channel', items: ['item'] },
  { format: 'rdf', root: 'rdf:rdf', items: ['item'] },
  { format: 'rdf', root: 'rdf', items: ['item'] },
  { format: 'atom', root: 'feed', items: ['entry'] },
  { format: 'sitemap', root: 'urlset', items: ['url'] },
];

/** The elements that we read, as paths below an item or the channel. In each list the first is preferred. */
export const ITEM = {
  title: ['title', 'news:news/news:title', 'dc:title', 'media:title', 'media:group/media:title'],
  content: ['content:encoded', 'content', 'yandex:full-text', 'full-text', 'fulltext', 'body', 'xhtml:body'],
  summary: [
    'description',
    'summary',
    'dc:description',
    'media:group/media:description',
    'itunes:summary',
    'media:description',
  ],
  link: ['link', 'loc'],
  originalLink: ['feedburner:origlink', 'pheedo:origlink'],
  guid: ['guid', 'id'],
  published: [
    'pubdate',
    'published',
    'issued',
    'news:news/news:publication_date',
    'dc:date',
    'dcterms:issued',
    'prism:publicationdate',
    'created',
    'dcterms:created',
    'date',
  ],
  updated: ['updated', 'modified', 'dcterms:modified', 'lastmod'],
  lang: ['dc:language', 'language', 'news:news/news:publication/news:language'],
  source: ['source/title', 'source', 'news:source', 'news:news/news:publication/news:name'],
  sourceUrl: ['source/link'],
};

export const CHANNEL = {
  title: ['title', 'dc:title'],
  link: ['link'],
  lang: ['language', 'dc:language'],
  ttl: ['ttl'],
  period: ['sy:updateperiod'],
  frequency: ['sy:updatefrequency'],
  skipHours: ['skiphours/hour'],
  skipDays: ['skipdays/day'],
};

export const ATTRIBUTES = [
  'href',
  'rel',
  'type',
  'mode',
  'url',
  'ispermalink',
  'rdf:about',
  'xml:base',
  'xml:lang',
];

/** The usual prefix of each namespace that we read. The feed formats' own have none. */
const PREFIXES: [namespace: RegExp, prefix: string][] = [
  [/w3\.org\/2005\/atom|purl\.org\/atom\/ns|purl\.org\/rss\/1\.0\/?$|netscape\.com\/rdf/i, ''],
  [/schemas\/sitemap\/|backend\.userland\.com\/rss/i, ''],
  [/purl\.org\/dc\/elements/i, 'dc'],
  [/purl\.org\/dc\/terms/i, 'dcterms'],
  [/modules\/content/i, 'content'],
  [/modules\/syndication/i, 'sy'],
  [/search\.yahoo\.com\/mrss/i, 'media'],
  [/schemas\/sitemap-news/i, 'news'],
  [/22-rdf-syntax-ns/i, 'rdf'],
  [/feedburner\/ext/i, 'feedburner'],
];

function usualPrefix(namespace: string): string | undefined {
  return PREFIXES.find(([pattern]) => pattern.test(namespace))?.[1];
}

/** Gives elements their usual prefixes, whichever ones the document chose or forgot to declare. */
export class Namespaces {
  /** Declarations are not scoped: no feed gives one prefix two meanings. */
  readonly #prefixes = new Map([['atom', '']]);

  /** An element's usual name, and the prefix that its children have if they are written without one. */
  of({ name, attributes }: OpenTag, inherited: string): { name: string; childPrefix: string } {
    let childPrefix = inherited;
    for (const [key, value] of attributes) {
      if (!key.startsWith('xmlns')) continue;
      const prefix = usualPrefix(value);
      if (key === 'xmlns') childPrefix = prefix ?? '';
      else if (prefix !== undefined) this.#prefixes.set(key.slice('xmlns:'.length), prefix);
    }
    const colon = name.indexOf(':');
    const written = name.slice(0, Math.max(colon, 0));
    const prefix = colon < 0 ? childPrefix : (this.#prefixes.get(written) ?? written);
    const local = name.slice(colon + 1);
    return { name: prefix ? `${prefix}:${local}` : local, childPrefix };
  }
}
