import type { ParsedFeed } from '../feed.ts';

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
