import { z } from 'zod';
import { FEED_PROBLEMS } from '../../events/index.ts';
import { HttpClient } from '../../platform/http/index.ts';
import { FeedError, type ParsedFeed, type parseFeed } from '../feeds/index.ts';
import { FetchFailure, fetchDocument, findFeed, toFetchFailure } from '../fetching/index.ts';
import { Keys, maskedAddress } from '../keys/index.ts';
import type { SourceSettings } from './source.ts';
import type { FeedEntry } from './stored.ts';

/** Someone waits for the answer, and a site's feed may take several requests to find. */
const PATIENCE = 15_000;
const HEADLINES = 3;
const LONGEST_TEXT = 300;

export const feedCheckSchema = z.object({
  result: z
    .enum(['found', 'already-there', 'not-a-feed', 'unreadable'])
    .describe('`unreadable` may pass, as when the server is down.'),
  readFrom: z.string().optional().describe("Where the feed is, if the address is its site's or has moved."),
  title: z.string().optional(),
  lang: z.string().optional().describe('What it declares.'),
  items: z.int().optional(),
  headlines: z.array(z.string()).optional().describe('Its first few.'),
  problem: z.enum(FEED_PROBLEMS).optional(),
  error: z.string().optional().describe('Why no feed was found, in plain words.'),
});

export type FeedCheck = z.infer<typeof feedCheckSchema>;

/** Reads an address as a first poll would, and stores nothing. `address` is that of the feed found, with its secrets. */
export type FeedChecker = (
  entry: FeedEntry,
  signal: AbortSignal,
) => Promise<FeedCheck & { address?: string }>;

export function createFeedChecker(
  { limits, polling }: SourceSettings,
  parse?: typeof parseFeed,
): FeedChecker {
  return async ({ url, reach, encoding }, signal) => {
    const http = new HttpClient({ limits, contact: polling.contact });
    const late = AbortSignal.timeout(PATIENCE);
    const options = { http, limits, reach, given: { encoding }, signal: AbortSignal.any([signal, late]) };
    try {
      const first = await fetchDocument(url, options);
      const { feed, document, discovered = first.movedTo } = await findFeed(url, first, options, parse);
      const keys = new Keys(url, document.url);
      const readFrom = discovered && keys.outOfText(maskedAddress(discovered));
      return { result: 'found', address: discovered ?? url, readFrom, ...glimpseOf(feed, keys) };
    } catch (error) {
      if (late.aborted || signal.aborted)
        return { result: 'unreadable', problem: 'timeout', error: 'the site did not answer in time' };
      if (!(error instanceof FetchFailure || error instanceof FeedError)) throw error;
      const { problem, message } = toFetchFailure(error);
      const result = problem === 'not-a-feed' ? problem : 'unreadable';
      return { result, problem, error: new Keys(url).outOfText(message) };
    } finally {
      await http.close();
    }
  };
}

function glimpseOf({ title, lang, items }: ParsedFeed, keys: Keys) {
  const shown = (text: string) => [...keys.outOfText(text)].slice(0, LONGEST_TEXT).join('');
  const usable = items.filter(({ skipped }) => !skipped);
  const headlines = usable.flatMap(({ article }) => article.title || []).slice(0, HEADLINES);
  return { title: title && shown(title), lang, items: usable.length, headlines: headlines.map(shown) };
}
