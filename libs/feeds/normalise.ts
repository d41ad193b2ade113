import { type DateOptions, parseDate } from '../dates/index.ts';
import { canonicalUrl, toTime } from '../events/index.ts';
import type { Limits } from '../settings/index.ts';
import type { FeedItem, ParsedFeed, RawFeed, RawItem } from './feed.ts';
import { itemIds } from './item-ids.ts';
import { resolveBases, resolveLink } from './links.ts';
import { languageTag, outletName } from './names.ts';
import { withoutTrailers } from './trailers.ts';

/** An item has a date of publication and one of change, in a few vocabularies at most. */
const MOST_DATES = 6;

/** Turns what any format's reader found into articles, with their links, dates and identity settled. */
export function normalise(raw: RawFeed, url: string | undefined, limits: Limits): ParsedFeed {
  const fetchedFrom = resolveLink(url);
  const siteUrl = resolveLink(raw.siteUrl, resolveBases(raw.bases, fetchedFrom));
  const selfUrl = resolveLink(raw.selfUrl, resolveBases(raw.bases, fetchedFrom ?? siteUrl));
  // A saved file has no address, but it usually says where it came from.
  const base = resolveBases(raw.bases, fetchedFrom ?? selfUrl ?? siteUrl);
  const title = outletName(raw.title);
  const lang = languageTag(raw.lang);
  const order = provenOrder(raw.items);

  const drafts = raw.items.map((item) => {
    const itemBase = resolveBases(item.bases, base);
    const link = resolveLink(item.link, itemBase) ?? (itemBase ? undefined : pathOnly(item.link));
    return { item, link, text: textOf(item, title) };
  });
  const ids = itemIds(
    drafts.map(({ item: { title, guid, dates, originalLink }, link, text }) => {
      return {
        url: resolveLink(originalLink) ?? link,
        guid,
        title: title || undefined,
        text,
        date: dates[0],
      };
    }),
    canonicalUrl(siteUrl ?? fetchedFrom ?? '') ?? title ?? '',
    siteUrl,
  );

  const items = drafts.map(({ item, link, text }, at): FeedItem => {
    const feedLang = languageTag(item.lang) ?? lang;
    const article = {
      id: ids[at] ?? '',
      title: item.title || undefined,
      text,
      url: link,
      source: outletName(item.source) ?? title,
      published: firstTime(item.dates, { order, lang: feedLang }) ?? null,
      provenance: { feed: url, feedLang, text: 'teaser' as const },
    };
    return {
      article,
      updated: item.updated && firstTime([item.updated], { order, lang: feedLang }),
      sourceUrl: resolveLink(item.sourceUrl),
      skipped: item.fault ?? faultOf(article, limits),
    };
  });
  skipRepeats(items);
  return {
    format: raw.format,
    title,
    lang,
    siteUrl,
    hints: raw.hints,
    items,
    truncated: raw.truncated,
  };
}

/** With no base at all, a relative link is still better shown than lost. */
function pathOnly(link: string | undefined): string | undefined {
  return link && /^[^\s\p{C}:]{1,2048}$/u.test(link) ? link : undefined;
}

function textOf({ title, summary = '', content = '' }: RawItem, outlet: string | undefined) {
  // Some feeds put only a picture's credit into the content.
  return withoutTrailers(content.length >= summary.length ? content : summary, title, outlet) || undefined;
}

function faultOf({ title = '', text = '' }: FeedItem['article'], { articleLength }: Limits) {
  if (title === '' && text === '') return 'it has no title and no text';
  const tooLong = title.length + text.length > articleLength;
  return tooLong ? `it is longer than ${articleLength} characters (limits.articleLength)` : undefined;
}

/** Of the items that are one article, the latest stands, and of equals the first. */
function skipRepeats(items: FeedItem[]): void {
  const timeOf = ({ updated, article }: FeedItem) => updated ?? article.published ?? '';
  const kept = new Map<string, [FeedItem, number]>();
  const usable = [...items.entries()].filter(([, item]) => !item.skipped);
  for (const [at, item] of usable) {
    const [rival] = kept.get(item.article.id) ?? [];
    if (!rival || timeOf(item) > timeOf(rival)) kept.set(item.article.id, [item, at]);
  }
  for (const [at, item] of usable) {
    const [, keptAt = at] = kept.get(item.article.id) ?? [];
    if (keptAt === at) continue;
    item.skipped = `it is the same article as item ${keptAt + 1}`;
    item.repeats = true;
  }
}

/** One date such as 29/10/2024 shows how to read the feed's others. */
function provenOrder(items: RawItem[]): DateOptions['order'] {
  for (const { dates } of items) {
    const reading = /\d[/-]\d\d?[/-]\d/.test(dates[0] ?? '') ? parseDate(dates[0] ?? '') : undefined;
    if (reading?.time !== undefined && reading.order) return reading.order;
  }
  return undefined;
}

/** The start of 1970 is what a missing date becomes in many systems. */
const DAY = 86_400_000;

function firstTime(dates: string[], options: DateOptions): string | undefined {
  for (const date of dates.slice(0, MOST_DATES)) {
    const { time } = parseDate(date, options);
    if (time !== undefined && Math.abs(time) > DAY) return toTime(time);
  }
  return undefined;
}
