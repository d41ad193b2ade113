import { canonicalUrl, fingerprint } from '../../events/index.ts';
import type { FeedItem } from './feed.ts';

export interface Identifiable {
  url?: string;
  guid?: string;
  title?: string;
  text?: string;
  /** As written, because a date that we cannot read still tells two items apart. */
  date?: string;
}

/** Two headlines on one link may be an edit. This many are a link that the feed gives to everything. */
const SHARED_LINK = 3;

/**
 * An id for each item of a feed: from its link, else from its GUID, else from its words. A link or GUID counts
 * only if it is the item's own.
 *
 * @param scope Tells this feed's GUIDs from those of others.
 */
export function itemIds(
  items: Identifiable[],
  scope: string,
  siteUrl: string | undefined,
): { id: string; link: FeedItem['link'] }[] {
  const home = siteUrl && canonicalUrl(siteUrl);
  const pages = items.map(({ url }) => {
    const page = url && canonicalUrl(url);
    return page && { page, fragment: fragmentOf(url, page) };
  });
  const fragments = variety(items, (_, at) => pages[at] && [pages[at].page, pages[at].fragment]);
  const links = pages.map((link) => {
    if (!link) return undefined;
    // Links that differ only in their fragments are entries of one page.
    const own = fragments(link.page) > 1 ? link.page + link.fragment : link.page;
    const isFrontPage = own === home ? items.length > 1 || !own.includes('/') : !/[/?#]/.test(own);
    return isFrontPage ? undefined : own;
  });
  const headlinesOfLink = variety(items, (item, at) => links[at] && [links[at], headline(item)]);
  const headlinesOfGuid = variety(items, (item) => item.guid && [item.guid, headline(item)]);

  return items.map((item, at) => {
    const own = links[at];
    const link = own ? { id: fingerprint(own), isShared: headlinesOfLink(own) >= SHARED_LINK } : undefined;
    if (link && !link.isShared) return { id: link.id, link };
    if (item.guid && headlinesOfGuid(item.guid) === 1) return { id: fingerprint(scope, item.guid), link };
    return { id: fingerprint(scope, headline(item), item.date ?? ''), link };
  });
}

/** The fragment that the canonical form left out, unless it only tracks. */
function fragmentOf(url: string, page: string): string {
  const fragment = URL.parse(url)?.hash ?? '';
  return page.includes('#') || /rss|xtor|utm_/i.test(fragment) ? '' : fragment;
}

function headline({ title, text }: Identifiable): string {
  return title ?? text ?? '';
}

/** Counts the different values that each key has among the items. */
function variety(
  items: Identifiable[],
  pairOf: (item: Identifiable, at: number) => [key: string, value: string] | '' | undefined,
): (key: string) => number {
  const values = new Map<string, Set<string>>();
  for (const [at, item] of items.entries()) {
    const pair = pairOf(item, at);
    if (pair) values.set(pair[0], (values.get(pair[0]) ?? new Set<string>()).add(pair[1]));
  }
  return (key) => values.get(key)?.size ?? 0;
}
