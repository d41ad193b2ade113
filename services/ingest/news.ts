import { type Article, type Feed, toTime } from '../../libs/events/index.ts';
import type { FeedItem, ParsedFeed } from '../../libs/feeds/index.ts';
import { withoutLogin } from '../../libs/http/index.ts';
import { digestOf, type SeenItem, type SeenItems } from './seen-items.ts';

export const ITEM_OUTCOMES = ['new', 'edited', 'duplicate', 'skipped'] as const;
export type ItemOutcome = (typeof ITEM_OUTCOMES)[number];

/** A page is read again for this many edits. Some feeds change every item, by a counter, at every poll. */
const MOST_REREADS = 10;

export type FeedArticle = Article & { id: string; published: string };

export interface Change {
  article: FeedArticle;
  /** Whether the feed's title or text is new. If not, the feed only says that the page was updated. */
  reworded: boolean;
  /** Whether its link leads to a page that is this article's alone, and is worth reading now. */
  wantsPage: boolean;
}

export interface News {
  /** Oldest first. */
  changes: Change[];
  counts: Record<ItemOutcome, number>;
}

/** What a poll brought that is not yet known, which it then remembers. */
export function newsOf(
  feedId: string,
  feed: Feed,
  parsed: ParsedFeed,
  seenItems: SeenItems,
  now: number,
): News {
  const items = parsed.items.filter(({ skipped }) => !skipped);
  const known = seenItems.recall(feedId, new Set(items.map(({ article }) => article.id)), now);
  const hasOwnPage = ownPages(items);
  const counts = { new: 0, edited: 0, duplicate: 0, skipped: parsed.items.length - items.length };
  const changes: Change[] = [];

  for (const item of items) {
    const { id, published } = item.article;
    const before = known.get(id);
    const digest = digestOf(item.article);
    const reworded = before?.digest !== digest;
    const updated = item.updated ?? undefined;
    const changed = reworded || before?.updated !== updated;
    if (!changed && before.departed === undefined) continue;

    const memory: SeenItem = {
      digest,
      updated,
      seen: before?.seen ?? now,
      published: before?.published ?? (published && Date.parse(published) <= now ? published : toTime(now)),
      edits: before ? before.edits + Number(changed) : 0,
    };
    seenItems.set(feedId, id, memory);
    if (!changed) continue;

    // Only the feed that has taken an article may edit it.
    if (seenItems.isTaken(feedId, id)) {
      if (!before) counts.duplicate++;
      continue;
    }
    // An aggregator takes no article for itself: the outlet's own feed, which knows more, may still bring it.
    const secondHand = isSecondHand(item, feed, parsed);
    if (!secondHand) seenItems.take(feedId, id);
    if (reworded) counts[before ? 'edited' : 'new']++;
    const article = toArticle(item, feed, memory, secondHand);
    changes.push({ article, reworded, wantsPage: hasOwnPage(item) && memory.edits <= MOST_REREADS });
  }
  // Feeds list the newest first, so that is the order of those with one date, or none.
  changes.reverse().sort((a, b) => Date.parse(a.article.published) - Date.parse(b.article.published));
  return { changes, counts };
}

function toArticle({ article }: FeedItem, feed: Feed, memory: SeenItem, secondHand: boolean): FeedArticle {
  const { name, publisher, country, tags, lang } = feed;
  return {
    ...article,
    ...(!secondHand && { source: name ?? article.source, publisher, country }),
    tags,
    published: memory.published,
    provenance: {
      feed: withoutLogin(feed.url),
      feedLang: lang ?? article.provenance?.feedLang,
      text: 'teaser',
      seen: toTime(memory.seen),
    },
  };
}

const siteOf = (url = '') => URL.parse(url)?.hostname.replace(/^www\./, '');

/** Whether the item's `<source>` names an origin other than the feed's own outlet. */
function isSecondHand({ article: { source }, sourceUrl }: FeedItem, feed: Feed, parsed: ParsedFeed): boolean {
  if (parsed.format === 'sitemap' || [undefined, parsed.title, feed.name, feed.publisher].includes(source)) {
    return false;
  }
  return !sourceUrl || ![siteOf(feed.url), siteOf(parsed.siteUrl)].includes(siteOf(sourceUrl));
}

/** The entries of a live blog share one page, whose text is none of theirs. */
function ownPages(items: readonly FeedItem[]): (item: FeedItem) => boolean {
  const pageOf = ({ article }: FeedItem) => article.url?.split('#')[0];
  const uses = new Map<string | undefined, number>();
  for (const item of items) uses.set(pageOf(item), (uses.get(pageOf(item)) ?? 0) + 1);
  return (item) => pageOf(item) !== undefined && uses.get(pageOf(item)) === 1;
}
