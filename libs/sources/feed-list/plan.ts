import { isDeepStrictEqual } from 'node:util';
import type { Feed, FeedSettings } from '../../events/index.ts';
import { groupBy } from '../../platform/collections/index.ts';
import { withoutLogin } from '../../platform/http/index.ts';
import { BUNDLED_FEEDS } from './outlets.ts';
import { defined, type FeedEntry, namedSettings, type StoredFeeds, settingsOf } from './stored.ts';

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
  const urls = new Set(named.entries.flatMap(({ url, list }) => (list ? [] : url)));
  for (const { named: wasNamed, ...feed } of namesNothing ? [] : feeds.values())
    if (wasNamed && !urls.has(feed.url)) feeds.set(feed.url, feed);
  const added = groupBy(
    [...feeds.values()].filter(({ origin, removed }) => origin === 'added' && !removed),
    ({ url }) => withoutLogin(url),
  );
  const bundled = namesNothing && wantsBundled(stored, feeds);

  // A feed that is named by itself comes last, so that its settings win over a list's.
  const entries = bundled
    ? BUNDLED_FEEDS
    : named.entries.toSorted((a, b) => Number(!a.list) - Number(!b.list));
  for (const entry of entries) {
    const before = stored.get(entry.url);
    const isInList = bundled || entry.list !== undefined;
    const staysAway = before?.removed && (isInList || namedSettings(before));
    if (before && (staysAway || (isInList && before.origin === 'added'))) {
      feeds.set(entry.url, before.origin === 'added' ? (feeds.get(entry.url) as Feed) : before);
      continue;
    }
    const earlier = feeds.get(entry.url);
    const base = earlier && !earlier.removed ? earlier : ({ origin: bundled ? 'bundled' : 'named' } as const);
    const { url, list, reach } = entry;
    const settings = base.origin === 'added' ? newlyNamed(base, settingsOf(entry)) : settingsOf(entry);
    feeds.set(url, defined({ ...base, ...settings, url, list, reach, added: before?.added }));
    // A login that is newly named takes the place of one that was added.
    for (const old of before || isInList || withoutLogin(url) === url
      ? []
      : (added.get(withoutLogin(url)) ?? []))
      if (!urls.has(old.url)) feeds.delete(old.url);
  }
  return feeds;
}

/** The settings that the configuration has changed. The others may have been edited since, and the last word counts. */
function newlyNamed({ named = {} }: Feed, now: FeedSettings): Partial<Feed> {
  const changed = Object.entries(now).filter(
    ([name, value]) => !isDeepStrictEqual(named[name as keyof FeedSettings], value),
  );
  return { ...Object.fromEntries(changed), named: now };
}

/** Whoever adds a feed while the bundled outlets are being followed means to keep them. */
function wantsBundled(stored: StoredFeeds, own: StoredFeeds): boolean {
  return own.size === 0 || [...stored.values()].some(({ origin }) => origin === 'bundled');
}
