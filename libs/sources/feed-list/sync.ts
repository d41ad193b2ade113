import { isDeepStrictEqual } from 'node:util';
import type { Feed, FeedStatus } from '../../events/index.ts';
import { UsageError } from '../../platform/errors/index.ts';
import type { Runtime } from '../../stream/index.ts';
import { toAddress } from './address.ts';
import { type FeedListSettings, openNamed } from './named.ts';
import { plan } from './plan.ts';
import {
  type FeedEntry,
  followed,
  readFeeds,
  readStatuses,
  type StoredFeeds,
  store,
  withAnyLogin,
} from './stored.ts';

export interface Synced {
  /** All that are followed now. */
  feeds: Feed[];
  /** The addresses that are named by themselves, but were removed, and so stay away. */
  removed: string[];
  /** Bad rows of lists, and lists that could not be fetched. */
  problems: string[];
  /** Whether there is such a list, so that another try may bring more. */
  lacksList: boolean;
}

/**
 * Brings the feed list in line with the `feeds` setting. Feeds that a command added stay, and those that are
 * no longer named go, unless nothing at all is named. Throws a UsageError for a named file that is neither a feed nor a list.
 */
export async function syncFeeds(
  runtime: Runtime,
  settings: FeedListSettings,
  signal?: AbortSignal,
): Promise<Synced> {
  const earlier = await readFeeds(runtime);
  const statusOf = await readStatuses(runtime);
  const doubted = new Set([...earlier.keys()].filter((url) => mayBeList(statusOf(url) ?? {})));
  const named = await openNamed(settings, { lists: listsOf(earlier), doubted }, signal);
  // A command may have changed it while lists were being fetched.
  const stored = await readFeeds(runtime);
  const wanted = plan(stored, named);
  const dropped = [...stored.keys()].filter((url) => !wanted.has(url));
  const changed = [...wanted].filter(([url, feed]) => !isDeepStrictEqual(stored.get(url), feed));
  await store(runtime, [...dropped.map((url): [string, null] => [url, null]), ...changed]);
  const feeds = followed(wanted);
  // One that was only given another login is still followed.
  const isAway = (url: string) => wanted.get(url)?.removed && withAnyLogin(feeds, url).length === 0;
  const removed = named.entries.flatMap(({ url, list }) => (!list && isAway(url) ? url : []));
  return {
    feeds,
    removed,
    problems: named.problems,
    lacksList: named.unreadLists.length > 0,
  };
}

/** Names the demo's feeds until the next `syncFeeds`, and leaves all others as they are. Gives their addresses. */
export async function nameFeeds(runtime: Runtime, entries: readonly FeedEntry[]): Promise<Set<string>> {
  const feeds = entries.map((entry): Feed => ({ ...entry, url: toAddress(entry.url), origin: 'named' }));
  await store(
    runtime,
    feeds.map((feed) => [feed.url, feed]),
  );
  return new Set(feeds.map(({ url }) => url));
}

/** The stored feeds and, given the settings, those that the next `syncFeeds` would bring. */
export async function knownFeeds(runtime: Runtime, settings?: FeedListSettings): Promise<StoredFeeds> {
  const stored = await readFeeds(runtime);
  // A monitor may have been given its feeds by a flag, and then the bundled outlets are not about to come.
  const byFlag =
    settings?.feeds.length === 0 && [...stored.values()].some(({ origin }) => origin === 'named');
  if (!settings || byFlag) return stored;
  try {
    return new Map([
      ...plan(stored, await openNamed(settings, { lists: listsOf(stored), doubted: new Set() })),
      ...stored,
    ]);
  } catch (error) {
    // A named file that has gone since the monitor started is what the feeds' health is there to show.
    if (error instanceof UsageError && stored.size > 0) return stored;
    throw error;
  }
}

/** Whether the polls of an address have found a document, but never a feed. */
export function mayBeList({ problem, lastSuccess }: Pick<FeedStatus, 'problem' | 'lastSuccess'>): boolean {
  return problem === 'not-a-feed' && lastSuccess === undefined;
}

function listsOf(stored: StoredFeeds): Set<string | undefined> {
  return new Set([...stored.values()].map(({ list }) => list));
}

/** Every feed as it was named, secrets included, with the operator's settings and the best name there is. */
export async function exportFeeds(runtime: Runtime, settings?: FeedListSettings): Promise<FeedEntry[]> {
  const statusOf = await readStatuses(runtime);
  return followed(await knownFeeds(runtime, settings)).map(
    ({ url, name, publisher, country, lang, tags, every, encoding, timeZone }) => {
      return {
        url,
        name: name ?? statusOf(url)?.name,
        publisher,
        country,
        lang,
        tags,
        every,
        encoding,
        timeZone,
      };
    },
  );
}
