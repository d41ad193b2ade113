import { type Feed, feedKey, type Topic, topics } from '../../events/index.ts';
import type { Runtime } from '../../stream/index.ts';

/** The feed list by address, with the records of removed feeds. */
export type StoredFeeds = ReadonlyMap<string, Feed>;

export async function latestByKey<T>(
  runtime: Runtime,
  topic: Topic<T | null>,
): Promise<Map<string | null, T>> {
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
