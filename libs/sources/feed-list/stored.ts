import {
  type Feed,
  type FeedSettings,
  type FeedStatus,
  feedKey,
  fingerprint,
  type Topic,
  topics,
} from '../../events/index.ts';
import { withoutLogin } from '../../platform/http/index.ts';
import type { Runtime } from '../../stream/index.ts';
import { maskedAddress } from '../keys/index.ts';

/** The feed list by address, with the records of removed feeds. */
export type StoredFeeds = ReadonlyMap<string, Feed>;

async function latestByKey<T>(runtime: Runtime, topic: Topic<T | null>): Promise<Map<string | null, T>> {
  const byKey = new Map<string | null, T>();
  for await (const { key, value } of runtime.read(topic, { follow: false })) {
    if (value) byKey.set(key, value);
    else byKey.delete(key);
  }
  return byKey;
}

export async function readFeeds(runtime: Runtime): Promise<StoredFeeds> {
  return new Map([...(await latestByKey(runtime, topics.feeds)).values()].map((feed) => [feed.url, feed]));
}

export async function store(
  runtime: Runtime,
  changes: Iterable<[url: string, feed: Feed | null]>,
): Promise<void> {
  const messages = [...changes].map(([url, value]) => ({ key: feedKey(url), value }));
  if (messages.length > 0) await runtime.publish(topics.feeds, messages);
}

export function followed(feeds: StoredFeeds): Feed[] {
  return [...feeds.values()].filter(({ removed }) => !removed);
}

/** The fields that have a value, so that spreading the result erases nothing. */
export function defined<T extends object>(fields: T): T {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;
}

/** A feed and the operator's settings for it, before it is in the feed list. */
export type FeedEntry = Omit<Feed, 'origin' | 'added' | 'removed' | 'named'>;

export function settingsOf(feed: FeedSettings): FeedSettings {
  const { name, publisher, country, lang, tags, every, encoding, timeZone } = feed;
  return defined({ name, publisher, country, lang, tags, every, encoding, timeZone });
}

/** What the configuration or a flag last said of a feed, if it names that feed by itself. */
export function namedSettings(feed: Feed): FeedSettings | undefined {
  return feed.origin === 'named' && !feed.list ? settingsOf(feed) : feed.named;
}

/** The feeds at an address, whatever their logins. No listing can tell them apart, so they are one feed. */
export function withAnyLogin(feeds: readonly Feed[], url: string): Feed[] {
  const address = withoutLogin(url);
  return feeds.filter((feed) => withoutLogin(feed.url) === address);
}

/** A feed's key on `feed-status`. It holds no secret, and differs for two feeds that differ in nothing else. */
export function statusKey(url: string): string {
  const masked = maskedAddress(url);
  return masked === url ? feedKey(url) : `${feedKey(masked)} ${fingerprint(url).slice(0, 8)}`;
}

/** The latest health of the feed at an address, if it has been polled. */
export type StatusOf = (url: string) => FeedStatus | undefined;

export async function readStatuses(runtime: Runtime): Promise<StatusOf> {
  const statuses = await latestByKey(runtime, topics.feedStatus);
  // Until ingest has run, a store of the first release has a status under the whole address.
  return (url) => statuses.get(statusKey(url)) ?? statuses.get(feedKey(url));
}
