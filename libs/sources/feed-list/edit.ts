import { type Feed, toTime } from '../../events/index.ts';
import { groupBy } from '../../platform/collections/index.ts';
import { UsageError } from '../../platform/errors/index.ts';
import { withoutLogin } from '../../platform/http/index.ts';
import type { Runtime } from '../../stream/index.ts';
import { isMasked, maskedAddress } from '../keys/index.ts';
import { lacksKey, toAddress } from './address.ts';
import type { FeedListSettings } from './named.ts';
import {
  defined,
  type FeedEntry,
  followed,
  readFeeds,
  readStatuses,
  type StatusOf,
  type StoredFeeds,
  store,
} from './stored.ts';
import { knownFeeds } from './sync.ts';

interface Added {
  feed: Feed;
  isNew: boolean;
}

/** Adds feeds, contacting none. One that is there already keeps the settings not given, and is polled again. */
export async function addFeeds(runtime: Runtime, entries: readonly FeedEntry[]): Promise<Added[]> {
  const stored = await readFeeds(runtime);
  const wholeAddress = unmasker(stored);
  const added = new Map<string, Added>();
  for (const entry of entries) {
    const url = wholeAddress(toAddress(entry.url));
    if (isMasked(url)) throw new UsageError(lacksKey(url));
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

/** The addresses with their secrets, where they are as the list shows a feed. One that is still masked has a problem. */
export async function wholeAddresses<T extends { url: string }>(
  runtime: Runtime,
  entries: readonly T[],
): Promise<{ entries: T[]; problems: string[] }> {
  const wholeAddress = unmasker(await readFeeds(runtime));
  const whole = entries.map((entry) => ({ ...entry, url: wholeAddress(entry.url) }));
  return {
    entries: whole.filter(({ url }) => !isMasked(url)),
    problems: whole.flatMap(({ url }) => (isMasked(url) ? lacksKey(url) : [])),
  };
}

function unmasker(stored: StoredFeeds): (address: string) => string {
  const addresses = followed(stored).map(({ url }) => url);
  const byMask = groupBy(addresses, maskedAddress);
  return (address) => {
    const [whole = address, ...others] = byMask.get(address) ?? [];
    return others.length > 0 ? address : whole;
  };
}

/** Removes feeds by address or name. Given the settings, also those that `run` has yet to store. */
export async function removeFeeds(
  runtime: Runtime,
  wanted: readonly string[],
  settings?: FeedListSettings,
): Promise<{ removed: Feed[]; problems: string[] }> {
  const feeds = followed(await knownFeeds(runtime, settings));
  const statusOf = await readStatuses(runtime);
  const removed = new Set<Feed>();
  const problems: string[] = [];
  for (const typed of wanted) {
    const [feed, ...others] = matching(typed, feeds, statusOf);
    if (!feed) problems.push(`no feed has the address or name ${maskedAddress(typed)}`);
    else if (others.length === 0) removed.add(feed);
    else {
      const addresses = [feed, ...others].map(({ url }) => maskedAddress(url));
      problems.push(`${maskedAddress(typed)} could be any of ${addresses.join(', ')}; give one address`);
    }
  }
  await store(
    runtime,
    [...removed].map((feed) => [feed.url, { ...feed, removed: true }]),
  );
  return { removed: [...removed], problems };
}

/** The feeds that fit the most exact of the ways to name one. */
function matching(typed: string, feeds: readonly Feed[], statusOf: StatusOf): Feed[] {
  const address = toAddress(typed);
  const loose = (url = '') => maskedAddress(url).replace(/^https?:\/\/(www\.)?|\/$/g, '');
  // Another key is another feed, though its mask may be the same.
  const isLoose = maskedAddress(address) === withoutLogin(address);
  const ways: ((feed: Feed) => boolean)[] = [
    ({ url }) => url === address,
    ({ url }) => isMasked(address) && maskedAddress(url) === address,
    ({ url }) => isLoose && [url, statusOf(url)?.movedTo].map(loose).includes(loose(address)),
    ({ url, name }) => (name ?? statusOf(url)?.name)?.toLowerCase() === typed.trim().toLowerCase(),
  ];
  return ways.map((fits) => feeds.filter(fits)).find((found) => found.length > 0) ?? [];
}
