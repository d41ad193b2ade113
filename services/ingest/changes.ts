import { isDeepStrictEqual } from 'node:util';
import { type Article, type Feed, toTime } from '../../libs/events/index.ts';
import type { FeedItem, ParsedFeed } from '../../libs/sources/feeds/index.ts';
import { Keys, maskedAddress } from '../../libs/sources/keys/index.ts';
import { identify, PolledItem } from './identify.ts';
import type { KnownItems, SeenItem, SeenItems } from './seen-items.ts';

export const ITEM_OUTCOMES = ['new', 'edited', 'duplicate', 'skipped'] as const;
export type ItemOutcome = (typeof ITEM_OUTCOMES)[number];

/** A page is read again for this many edits. Some feeds change every item, by a counter, at every poll. */
const MOST_REREADS = 10;

/** A date that is ahead by no more than this is new, and has a wrong zone or a clock that is off. */
const NEAR_FUTURE = 86_400_000;

/** An article with its feed's whole address and the one that answered. Only `withoutKeys` makes it fit to emit. */
export type FeedArticle = Article & { id: string; published: string; readFrom?: string };

export interface Change {
  article: FeedArticle;
  /** Whether the feed's title or text is new. If not, the feed only says that the page was updated. */
  reworded: boolean;
  /** Whether its link leads to a page that is this article's alone, and is worth reading now. */
  wantsPage: boolean;
}

export interface PollChanges {
  /** Oldest first. */
  changes: Change[];
  counts: Record<ItemOutcome, number>;
}

interface Polling {
  feedId: string;
  feed: Feed;
  known: KnownItems;
  /** Whether no poll of the feed has succeeded before. */
  firstPoll: boolean;
  now: number;
}

/** What a poll brought that is not yet known, which it then remembers. */
export function changesOf(parsed: ParsedFeed, polling: Polling, seenItems: SeenItems): PollChanges {
  const { feedId, feed, known } = polling;
  const items = parsed.items.filter(({ skipped }) => !skipped);
  const listed = items.map((item) => new PolledItem(item, isSecondHand(item, feed, parsed)));
  const ids = identify(feedId, listed, known, seenItems);
  seenItems.age(feedId, known, new Set(ids.values()), new Set(items.map(({ article }) => article.id)));
  const hasOwnPage = ownPages(items);
  const counts = { new: 0, edited: 0, duplicate: 0, skipped: parsed.items.length - items.length };
  const changes: Change[] = [];

  for (const one of listed) {
    const id = ids.get(one) as string;
    const before = known.get(id);
    const memory = memoryOf(id, one, before, polling);
    if (!isDeepStrictEqual(JSON.parse(JSON.stringify(memory)), before)) seenItems.set(feedId, id, memory);
    if (memory.edits === before?.edits) continue;

    // Only the feed that has taken an article may edit it.
    if (seenItems.takenBy(feedId, id) !== undefined) {
      if (!before) counts.duplicate++;
      continue;
    }
    // An aggregator takes no article for itself: the outlet's own feed, which knows more, may still bring it.
    if (!one.isSecondHand) seenItems.take(feedId, id);
    const reworded = before?.digest !== one.digest;
    if (reworded) counts[before ? 'edited' : 'new']++;
    const article = toArticle(id, one, feed, memory);
    changes.push({ article, reworded, wantsPage: hasOwnPage(one.item) && memory.edits <= MOST_REREADS });
  }
  // Feeds list the newest first, so that is the order of those with one date, or none.
  changes.reverse().sort((a, b) => Date.parse(a.article.published) - Date.parse(b.article.published));
  return { changes, counts };
}

/** Whether a document is the feed that is known, going by its title and its items. */
export function isFamiliar(parsed: ParsedFeed, title: string | undefined, known: KnownItems): boolean {
  return (
    (title !== undefined && parsed.title === title) ||
    parsed.items.some(({ article }) => known.has(article.id))
  );
}

function memoryOf(
  id: string,
  one: PolledItem,
  before: SeenItem | undefined,
  { firstPoll, now }: Polling,
): SeenItem {
  const { item, digest, date } = one;
  const { updated } = item;
  const isSame = before?.digest === digest;
  const unlessOwn = (other?: string) => (other === id ? undefined : other);
  // With no likeness to go by, new words go out with their own date, by which the cluster stage tells other news.
  const isOpen = !isSame && !before?.likeness && date !== undefined;
  const settled = (!isOpen && before) || {
    seen: now,
    published: toTime(Math.min(date ?? now, now)),
    undated: date === undefined || date > now + NEAR_FUTURE || undefined,
    firstPoll: firstPoll || undefined,
  };
  return {
    digest,
    likeness: isSame && before.likeness && before.likeness.date === date ? before.likeness : one.likeness,
    listedAs: unlessOwn(item.article.id),
    link: unlessOwn(item.link?.id),
    guid: one.guid,
    seen: settled.seen,
    published: settled.published,
    undated: settled.undated,
    firstPoll: settled.firstPoll,
    updated,
    edits: before ? before.edits + Number(!isSame || before.updated !== updated) : 0,
  };
}

function toArticle(id: string, one: PolledItem, feed: Feed, memory: SeenItem): FeedArticle {
  const { article } = one.item;
  const { name, publisher, country, tags, lang } = feed;
  const { published, seen, undated, firstPoll } = memory;
  return {
    ...article,
    ...(!one.isSecondHand && { source: name ?? article.source, publisher }),
    country,
    id,
    tags,
    published,
    readFrom: article.provenance?.feed,
    provenance: {
      feed: feed.url,
      feedLang: lang ?? article.provenance?.feedLang,
      text: 'teaser',
      seen: toTime(seen),
      undated,
      firstPoll,
    },
  };
}

/** An article as others may see it: with no login or key of its feed. */
export function withoutKeys({ readFrom, ...article }: Article & { readFrom?: string }): Article {
  const feed = article.provenance?.feed;
  return {
    ...new Keys(feed, readFrom).outOf(article),
    provenance: { ...article.provenance, feed: feed && maskedAddress(feed) },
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
