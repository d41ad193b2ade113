import type { Feed } from '../../events/index.ts';
import { BUNDLED_FEEDS } from './outlets.ts';
import { defined, type FeedEntry, type StoredFeeds } from './stored.ts';

/** The demo's feeds are named for one run. */
const DEMO_FEED = /^file:.*\/demo-feeds\/[^/]+$/;

/** What the configuration and the flags name, with their lists opened. */
export interface Named {
  entries: FeedEntry[];
  /** Lists that could not be fetched. Their feeds stay as they were. */
  unreadLists: string[];
}

/** The feed list as it should be, given what it holds and what is named now. */
export function plan(stored: StoredFeeds, named: Named): StoredFeeds {
  // A start that names nothing has more likely lost its flag or its configuration than all its feeds.
  const namesNothing = named.entries.length + named.unreadLists.length === 0;
  const stays = ({ url, origin, list = '' }: Feed) =>
    origin === 'added' ||
    named.unreadLists.includes(list) ||
    (namesNothing && origin === 'named' && !DEMO_FEED.test(url));
  const feeds = new Map([...stored].filter(([, feed]) => stays(feed)));
  const bundled = namesNothing && wantsBundled(stored, feeds);

  // A feed that is named by itself comes last, so that its settings win over a list's.
  const entries = bundled
    ? BUNDLED_FEEDS
    : named.entries.toSorted((a, b) => Number(!a.list) - Number(!b.list));
  for (const entry of entries) {
    const before = stored.get(entry.url);
    const isInList = bundled || entry.list !== undefined;
    if (before && isInList && (before.removed || before.origin === 'added')) {
      feeds.set(entry.url, before);
      continue;
    }
    const earlier = feeds.get(entry.url);
    const base = earlier && !earlier.removed ? earlier : ({ origin: bundled ? 'bundled' : 'named' } as const);
    const feed = { ...base, ...defined(entry), list: entry.list, reach: entry.reach };
    feeds.set(entry.url, defined({ ...feed, added: before?.added }));
  }
  return feeds;
}

/** Whoever adds a feed while the bundled outlets are being followed means to keep them. */
function wantsBundled(stored: StoredFeeds, own: StoredFeeds): boolean {
  return own.size === 0 || [...stored.values()].some(({ origin }) => origin === 'bundled');
}
