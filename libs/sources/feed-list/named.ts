import { UsageError } from '../../platform/errors/index.ts';
import { isFile } from '../feeds/index.ts';
import { isMasked } from '../keys/index.ts';
import { lacksKey, shownAddress, toAddress } from './address.ts';
import type { Named } from './plan.ts';
import { openSource, type SourceSettings } from './source.ts';
import { defined, type FeedEntry } from './stored.ts';

export interface FeedListSettings extends SourceSettings {
  feeds: readonly (string | FeedEntry)[];
}

/** Other web addresses are first taken for feeds: to look would cost each a request, and delay the start. */
const LIST_NAME = /opml|\.(txt|csv|tsv|xlsx|list)(\?|$)/i;

/** What the store knows of web addresses whose names say nothing. */
export interface KnownAddresses {
  /** Those that gave feeds before. */
  lists: ReadonlySet<string | undefined>;
  /** Those at which a poll found something else than a feed. */
  doubted: ReadonlySet<string>;
}

/** The feeds that the setting names, by themselves or in lists. A list's settings go to all its feeds. */
export async function openNamed(
  settings: FeedListSettings,
  { lists, doubted }: KnownAddresses,
  signal?: AbortSignal,
): Promise<Named & { problems: string[] }> {
  const named = { entries: [] as FeedEntry[], unreadLists: [] as string[], problems: [] as string[] };
  for (const given of settings.feeds) {
    const { url: typed, ...own } = typeof given === 'string' ? { url: given } : given;
    const url = toAddress(typed);
    const { pathname, search } = new URL(url);
    const seemsList = lists.has(url) || LIST_NAME.test(pathname + search);
    if (isMasked(url)) throw new UsageError(lacksKey(url));
    if (!isFile(url) && !seemsList && !doubted.has(url)) {
      named.entries.push({ ...own, url });
      continue;
    }
    const source = await openSource(url, settings, { encoding: own.encoding, signal });
    if (source.kind === 'list') {
      const shared = { ...defined(own), name: undefined, encoding: undefined };
      for (const entry of source.entries) {
        if (isMasked(entry.url)) named.problems.push(lacksKey(entry.url));
        else named.entries.push({ ...shared, ...defined(entry), list: url });
      }
      named.problems = named.problems.concat(source.problems);
    } else if (source.kind === 'feed' && source.entry.url !== url && lists.has(url)) {
      // A network's sign-in page may name a feed too.
      named.unreadLists.push(url);
      named.problems.push(`${shownAddress(url)}: it is a web page, and no longer a list`);
    } else if (source.kind === 'feed') {
      named.entries.push({ ...own, url });
    } else if (isFile(url)) {
      throw new UsageError(`${shownAddress(url)}: ${source.error}`);
    } else if (!seemsList) {
      named.entries.push({ ...own, url });
    } else {
      named.unreadLists.push(url);
      named.problems.push(`${shownAddress(url)}: ${source.error}`);
    }
  }
  return named;
}
