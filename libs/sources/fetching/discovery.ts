import { type HttpResponse, withLoginOf } from '../../platform/http/index.ts';
import { discoverFeeds, FeedError, type ParsedFeed, parseFeed } from '../feeds/index.ts';
import { maskedAddress } from '../keys/index.ts';
import { type FetchOptions, fetchDocument, mayBeDiverted, originOf } from './document.ts';
import { FetchFailure, toFetchFailure } from './failure.ts';

/** The most addresses that are tried for one site. */
const MOST_CANDIDATES = 5;
/** Where common publishing systems keep a feed that their pages do not announce. */
const USUAL_PATHS = ['/feed', '/rss', '/rss.xml', '/feed.xml', '/atom.xml'];

export interface FoundFeed {
  feed: ParsedFeed;
  document: HttpResponse;
  /** The feed's address, when the document given was a site's page. */
  discovered?: string;
}

/** Reads what `asked` answered as a feed or, if it is a site's page, finds the site's feed. Throws a `FetchFailure`. */
export async function findFeed(
  asked: string,
  document: HttpResponse,
  { http, limits, given, signal }: FetchOptions,
  parse: typeof parseFeed = parseFeed,
): Promise<FoundFeed> {
  const read = async (from: HttpResponse) => ({
    feed: await parse(from.body, { ...originOf(from, given), limits }),
    document: from,
  });
  try {
    return await read(document);
  } catch (error) {
    if (!(error instanceof FeedError && error.kind === 'page')) throw toFetchFailure(error);
  }

  if (mayBeDiverted(asked, document.url)) {
    const cause = "it leads to a page of another site, as a network's sign-in page does";
    throw new FetchFailure(
      'not-a-feed',
      `${cause}; if the site has moved, follow ${new URL(document.url).origin}`,
    );
  }
  const announced = discoverFeeds(document.body, { ...originOf(document, given), url: document.url }).map(
    (url) => withLoginOf(new URL(document.url), new URL(url)).href,
  );
  let firstFailure: string | undefined;
  for (const address of announced.length > 0 ? announced.slice(0, MOST_CANDIDATES) : guesses(document.url)) {
    try {
      const found = await read(await fetchDocument(address, { http, limits, signal, reach: document.reach }));
      return { ...found, discovered: found.document.movedTo ?? address };
    } catch (error) {
      signal?.throwIfAborted();
      firstFailure ??= `its feed ${maskedAddress(address)} cannot be read: ${toFetchFailure(error).message}`;
    }
  }
  const why = announced.length > 0 ? firstFailure : 'it names no feed';
  throw new FetchFailure('not-a-feed', `it is a web page, and ${why}`);
}

/** Only for a front page: the feed of a whole site is not what the address of one section asks for. */
function guesses(page: string): string[] {
  const { protocol, pathname } = new URL(page);
  return protocol !== 'file:' && pathname === '/' ? USUAL_PATHS.map((path) => new URL(path, page).href) : [];
}
