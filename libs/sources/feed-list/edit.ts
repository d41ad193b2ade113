import { type Feed, toTime } from '../../events/index.ts';
import { groupBy } from '../../platform/collections/index.ts';
import { UsageError } from '../../platform/errors/index.ts';
import { withLoginOf, withoutLogin } from '../../platform/http/index.ts';
import type { Runtime } from '../../stream/index.ts';
import { isMasked, maskedAddress } from '../keys/index.ts';
import { lacksKey, toAddress } from './address.ts';
import type { FeedListSettings } from './named.ts';
import {
  defined,
  type FeedEntry,
  followed,
  namedSettings,
  readFeeds,
  readStatuses,
  type StatusOf,
  type StoredFeeds,
  store,
  withAnyLogin,
} from './stored.ts';
import { knownFeeds } from './sync.ts';

interface Added {
  feed: Feed;
  isNew: boolean;
}

/**
 * Adds feeds, contacting none. One that is there already keeps the settings not given, and is polled again; if it
 * is given another login, that takes the place of the old.
 */
export async function addFeeds(runtime: Runtime, entries: readonly FeedEntry[]): Promise<Added[]> {
  const stored = await readFeeds(runtime);
  const wholeAddress = unmasker(stored);
  const byAddress = groupBy(followed(stored), ({ url }) => withoutLogin(url));
  const added = new Map<string, Added>();
  const replaced: Feed[] = [];
  for (const entry of entries) {
    const given = wholeAddress(toAddress(entry.url));
    if (isMasked(given)) throw new UsageError(lacksKey(given));
    const known = byAddress.get(withoutLogin(given)) ?? [];
    const before = known.find((feed) => feed.url === given) ?? known.at(-1);
    const url = before && withoutLogin(given) === given ? before.url : given;
    const earlier = added.get(url)?.feed ?? before;
    const feed = asAdded({ ...earlier, ...defined(entry), url, reach: reachOf(entry, earlier) }, stored);
    added.set(url, { feed, isNew: !before });
    replaced.push(...known);
  }
  await replace(
    runtime,
    replaced,
    Array.from(added.values(), ({ feed }) => feed),
  );
  return [...added.values()];
}

/** Once the operator has named an address, nobody else narrows where it may be. */
export function reachOf({ reach }: Pick<FeedEntry, 'reach'>, known: Feed | undefined): FeedEntry['reach'] {
  return known && !known.reach ? undefined : reach;
}

function asAdded(entry: FeedEntry, stored: StoredFeeds): Feed {
  const known = stored.get(entry.url);
  const named = known && namedSettings(known);
  return defined({ ...entry, list: undefined, origin: 'added', named, added: toTime(Date.now()) });
}

/** A record of each old feed stays, so that whatever named it does not bring it back. */
function replace(runtime: Runtime, old: readonly Feed[], feeds: readonly Feed[]): Promise<void> {
  const records = [...old.map((feed) => ({ ...feed, removed: true })), ...feeds];
  return store(runtime, new Map(records.map((feed) => [feed.url, feed])));
}

/**
 * Gives the feed at an address, as the list shows it, another address and exactly these settings. The login stays
 * unless another is given or the host changes. Gives the new feed, or what stands in the way.
 */
export async function editFeed(
  runtime: Runtime,
  shown: string,
  entry: FeedEntry,
): Promise<Feed | 'unknown' | 'taken' | 'masked'> {
  const stored = await readFeeds(runtime);
  const feeds = followed(stored);
  const [wanted, given] = [toAddress(shown), toAddress(entry.url)];
  const old = feeds.filter(({ url }) => url === wanted || maskedAddress(url) === wanted);
  const before = old.at(-1);
  if (!before || withAnyLogin(old, before.url).length < old.length) return 'unknown';

  // The address may come as it is shown, with a new login before it.
  const { username, password } = new URL(given);
  const isSame = [maskedAddress(before.url), withoutLogin(before.url)].includes(withoutLogin(given));
  const whole = isSame ? Object.assign(new URL(before.url), { username, password }) : new URL(given);
  const url = withLoginOf(new URL(before.url), whole).href;
  if (isMasked(url)) return 'masked';
  if (!isSame && withAnyLogin(feeds, url).length > 0) return 'taken';

  const feed = asAdded({ ...entry, url, reach: isSame ? before.reach : entry.reach }, stored);
  await replace(runtime, old, [feed]);
  return feed;
}

/** The feed that is followed at an address with any login, or that has moved there. */
export async function feedAt(runtime: Runtime, address: string): Promise<Feed | undefined> {
  const feeds = followed(await readFeeds(runtime));
  const statusOf = await readStatuses(runtime);
  const same = withAnyLogin(feeds, address);
  return (
    same.find(({ url }) => url === address) ??
    same.at(-1) ??
    feeds.find(({ url }) => statusOf(url)?.movedTo === maskedAddress(address))
  );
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
    const found = byMask.get(address) ?? [];
    return new Set(found.map(withoutLogin)).size === 1 ? (found.at(-1) as string) : address;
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
    const same = feed ? withAnyLogin(feeds, feed.url) : [];
    if (!feed) problems.push(`no feed has the address or name ${maskedAddress(typed)}`);
    else if (others.every((other) => same.includes(other))) for (const one of same) removed.add(one);
    else {
      const addresses = [feed, ...others].map(({ url }) => maskedAddress(url));
      problems.push(`${maskedAddress(typed)} could be any of ${addresses.join(', ')}; give one address`);
    }
  }
  await replace(runtime, [...removed], []);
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
