import { type Feed, type FeedStatus, topics, toTime } from '../events/index.ts';
import { withoutLogin } from '../http/index.ts';
import type { Runtime } from '../stream/index.ts';
import { toAddress } from './address.ts';
import type { FeedEntry } from './entry.ts';
import type { FeedListSettings } from './named.ts';
import { defined, followed, latest, store } from './stored.ts';
import { knownFeeds } from './sync.ts';

export interface Added {
  feed: Feed;
  isNew: boolean;
}

/** Adds feeds, contacting none. One that is there already keeps the settings not given, and is polled again. */
export async function addFeeds(runtime: Runtime, entries: readonly FeedEntry[]): Promise<Added[]> {
  const stored = await latest(runtime, topics.feeds);
  const added = new Map<string, Added>();
  for (const entry of entries) {
    const url = toAddress(entry.url);
    const known = stored.get(url);
    const before = known?.removed ? undefined : known;
    const earlier = added.get(url)?.feed ?? before;
    const feed: Feed = {
      ...earlier,
      ...defined(entry),
      url,
      // Once the operator has named an address, no fetched list narrows where it may be.
      reach: earlier && !earlier.reach ? undefined : entry.reach,
      list: undefined,
      origin: 'added',
      added: toTime(Date.now()),
    };
    added.set(url, { feed: defined(feed), isNew: !before });
  }
  await store(
    runtime,
    [...added].map(([url, { feed }]) => [url, feed]),
  );
  return [...added.values()];
}

/** Removes feeds by address or name. Given the settings, also those that `run` has yet to store. */
export async function removeFeeds(
  runtime: Runtime,
  wanted: readonly string[],
  settings?: FeedListSettings,
): Promise<{ removed: Feed[]; problems: string[] }> {
  const feeds = followed(await knownFeeds(runtime, settings));
  const statuses = await latest(runtime, topics.feedStatus);
  const removed = new Set<Feed>();
  const problems: string[] = [];
  for (const typed of wanted) {
    const [feed, ...others] = matching(typed, feeds, statuses);
    if (!feed) problems.push(`no feed has the address or name ${withoutLogin(typed)}`);
    else if (others.length === 0) removed.add(feed);
    else {
      const addresses = [feed, ...others].map(({ url }) => withoutLogin(url));
      problems.push(`${withoutLogin(typed)} could be any of ${addresses.join(', ')}; give one address`);
    }
  }
  await store(
    runtime,
    [...removed].map((feed) => [feed.url, { ...feed, removed: true }]),
  );
  return { removed: [...removed], problems };
}

/** The feeds that fit the most exact of the ways to name one. */
function matching(typed: string, feeds: readonly Feed[], statuses: ReadonlyMap<string, FeedStatus>): Feed[] {
  const address = toAddress(typed);
  const loose = (url = '') => withoutLogin(url).replace(/^https?:\/\/(www\.)?|\/$/g, '');
  const ways: ((feed: Feed) => boolean)[] = [
    ({ url }) => url === address,
    ({ url }) => [url, statuses.get(url)?.movedTo].map(loose).includes(loose(address)),
    ({ url, name }) => (name ?? statuses.get(url)?.name)?.toLowerCase() === typed.trim().toLowerCase(),
  ];
  return ways.map((fits) => feeds.filter(fits)).find((found) => found.length > 0) ?? [];
}
