import { canonicalUrl } from '../../events/index.ts';
import { parseDate } from '../../language/dates/index.ts';
import type { Limits } from '../../platform/settings/index.ts';
import type { DocumentOptions, FeedItem, ParsedFeed, RawFeed, RawItem } from './feed.ts';
import { isGoogleNews, unsigned } from './headline.ts';
import { firstTime, orderOf } from './item-dates.ts';
import { itemIds } from './item-ids.ts';
import { resolveBases, resolveLink } from './links.ts';
import { languageTag, outletName } from './names.ts';
import { settleRepeats } from './repeats.ts';

/** Turns what any format's reader found into articles, with their links, dates and identity settled. */
export function normalise(raw: RawFeed, options: DocumentOptions): ParsedFeed {
  const { url, limits, country, timeZone, now } = options;
  const fetchedFrom = resolveLink(url);
  const siteUrl = resolveLink(raw.siteUrl, resolveBases(raw.bases, fetchedFrom));
  const selfUrl = resolveLink(raw.selfUrl, resolveBases(raw.bases, fetchedFrom ?? siteUrl));
  // A saved file has no address, but it usually says where it came from.
  const base = resolveBases(raw.bases, fetchedFrom ?? selfUrl ?? siteUrl);
  const title = outletName(raw.title);
  const lang = languageTag(raw.lang);
  // A feed's own tag may name a region, which the operator's does not.
  const writerOf = (tag = lang) => ({
    country,
    timeZone,
    lang: tag?.toLowerCase().startsWith(options.lang ?? '') ? tag : options.lang,
    url: siteUrl ?? base,
  });
  const order = orderOf(raw.items, writerOf(), now);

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
    const reading = { ...writerOf(feedLang), order };
    const { title: headline, source } = unsigned(item, link);
    // Google News has no teasers, only this headline and those of other outlets.
    const onlyPoints =
      isGoogleNews(link) || text === headline || text?.split('\n')[0] === `${headline} ${source}`;
    const article = {
      id: ids[at]?.id ?? '',
      title: headline || undefined,
      text: headline && onlyPoints ? undefined : text,
      url: link,
      source: outletName(source) ?? title,
      published: firstTime(item.dates, reading) ?? null,
      provenance: { feed: url, feedLang, text: 'teaser' as const },
    };
    return {
      article,
      updated: item.updated && firstTime([item.updated], reading),
      unreadDate: article.published
        ? undefined
        : item.dates.find((date) => date && parseDate(date, reading).time === undefined),
      guid: item.guid,
      link: ids[at]?.link,
      sourceUrl: resolveLink(item.sourceUrl),
      skipped: item.fault ?? faultOf(article, limits),
    };
  });
  settleRepeats(items);
  const { format, hints, truncated } = raw;
  return { format, title, lang, siteUrl, hints, items, truncated };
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

/** The most characters that a signature has besides the two names in it. */
const SIGNATURE_WORDS = 50;

/**
 * An item's text without what would make unrelated articles of one outlet look alike: the line "The post TITLE
 * appeared first on OUTLET", in any language. A text that only repeats the title is dropped whole.
 */
function withoutTrailers(text: string, title: string | undefined, outlet: string | undefined): string {
  if (!title) return text;
  if (text === title) return '';
  const lastLine = text.slice(text.lastIndexOf('\n') + 1);
  const spare = lastLine.length - title.length - (outlet?.length ?? 0);
  const isSignature = outlet && spare > 0 && spare <= SIGNATURE_WORDS && lastLine.indexOf(title) > 0;
  return isSignature && lastLine.replace(title, '').includes(outlet)
    ? text.slice(0, -lastLine.length).trim()
    : text;
}
