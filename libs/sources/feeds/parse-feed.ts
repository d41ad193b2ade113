import type { Limits } from '../../platform/settings/index.ts';
import { decode, unpack } from './decode.ts';
import type { DocumentOptions, ParsedFeed, RawFeed } from './feed.ts';
import { blocked, FeedError, isChallenge } from './feed-error.ts';
import { readJsonFeed } from './json-feed.ts';
import { isHtmlElement } from './markup/elements.ts';
import { normalise } from './normalise.ts';
import { findRoot } from './root.ts';
import { DIALECTS } from './xml/dialects.ts';
import { readXml } from './xml/read-xml.ts';

/**
 * Reads RSS, RDF, Atom, JSON Feed or a news sitemap, going by the content alone.
 * A bad item is marked as skipped; a document that is no feed, or is past a limit, is a `FeedError`.
 */
export async function parseFeed(bytes: Uint8Array, options: DocumentOptions): Promise<ParsedFeed> {
  const { limits } = options;
  const text = decode(unpack(bytes, 'the feed', 'feedSize', limits), options).trim();
  return normalise(await read(text, limits), options);
}

async function read(text: string, limits: Limits): Promise<RawFeed> {
  if (text === '') throw new FeedError('empty', 'the document is empty');
  if (/^(\{|\[\s*[{\]])/.test(text)) return readJsonFeed(text, limits);

  const root = findRoot(text);
  const dialect = DIALECTS.find((candidate) => candidate.root === root);
  if (dialect) return readXml(text, dialect, limits);
  if (root === 'opml') throw new FeedError('list', 'this is a list of feeds (OPML), not a feed');
  if (root === 'sitemapindex') throw new FeedError('list', 'this is a list of sitemaps, not a feed');
  if (isChallenge(text)) throw blocked();
  if (root && isHtmlElement(root)) throw new FeedError('page', 'this is a web page, not a feed');
  const found = root ? `its root element is <${root}>` : 'it is neither XML nor JSON';
  throw new FeedError('unknown', `this is not a feed: ${found}`);
}
