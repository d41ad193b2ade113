import { fileURLToPath } from 'node:url';
import { HttpClient, type HttpResponse } from '../../platform/http/index.ts';
import type { Limits } from '../../platform/settings/index.ts';
import { FeedError, isFile, readFeedList } from '../feeds/index.ts';
import {
  FetchFailure,
  type FetchOptions,
  fetchDocument,
  findFeed,
  originOf,
  reachFor,
  toFetchFailure,
} from '../fetching/index.ts';
import { Keys } from '../keys/index.ts';
import { normalAddress, shownAddress } from './address.ts';
import type { FeedEntry } from './stored.ts';

export interface SourceSettings {
  limits: Limits;
  polling: { contact?: string };
}

/** What is at an address that the operator named. */
export type Source =
  | { kind: 'feed'; entry: FeedEntry }
  | { kind: 'list'; entries: FeedEntry[]; problems: string[] }
  /** `unreadable` may pass; `other` was read, and is neither a feed nor a list. */
  | { kind: 'unreadable' | 'other'; error: string };

/** Fetches an address and tells what it holds. A site's page stands for its feed. */
export async function openSource(
  url: string,
  { limits, polling }: SourceSettings,
  { encoding, signal }: { encoding?: string; signal?: AbortSignal } = {},
): Promise<Source> {
  const http = new HttpClient({ limits, contact: polling.contact });
  const options = { http, limits, given: { encoding }, signal };
  try {
    const document = await fetchDocument(url, options);
    const list = await asList(url, document, options);
    if (list) return list;
    const { discovered } = await findFeed(url, document, options);
    const entry = discovered ? { url: discovered, reach: reachFor(discovered, url, document) } : { url };
    return { kind: 'feed', entry };
  } catch (error) {
    signal?.throwIfAborted();
    if (!(error instanceof FetchFailure || error instanceof FeedError)) throw error;
    const { problem, message } = toFetchFailure(error);
    return {
      kind: problem === 'not-a-feed' ? 'other' : 'unreadable',
      error: new Keys(url).outOfText(message),
    };
  } finally {
    await http.close();
  }
}

async function asList(
  url: string,
  document: HttpResponse,
  { limits, given }: FetchOptions,
): Promise<Source | undefined> {
  const folder = isFile(url) ? fileURLToPath(new URL('.', url)) : undefined;
  const list = await readFeedList(document.body, { ...originOf(document, given), folder, limits });
  if (!list) return undefined;
  // The operator vouches for a file of theirs. A list from the web is fetched content like any other.
  const reach = isFile(url) ? undefined : [...document.reach];
  const entries = list.feeds.map((feed) => ({ ...feed, url: normalAddress(feed.url), reach }));
  const problems = list.problems.map(({ line, problem }) => `${shownAddress(url)}:${line}: ${problem}`);
  return { kind: 'list', entries, problems };
}
