import { type Article, articleId, type CompleteArticle, toTime } from '../../events/index.ts';
import { parseDate } from '../../language/dates/index.ts';
import { primaryTag } from '../../language/tags/index.ts';
import { detectLanguage, tidy } from '../../language/text/index.ts';

/** What a feed lists when it is first polled is old news from this age on. */
const OLD_AT_FIRST_POLL = 3_600_000;

/**
 * Settles what an Article leaves open. `received` is when it arrived, in milliseconds: the time first seen,
 * unless its provenance says otherwise. That time stands in for a date that is missing, unreadable or later.
 * An article older than `closeAfter` is no news, however it came.
 */
export async function completeArticle(
  article: Article,
  received: number,
  closeAfter = Number.POSITIVE_INFINITY,
): Promise<CompleteArticle> {
  const { provenance = {} } = article;
  const title = tidy(article.title ?? '');
  const text = tidy(article.text ?? '');
  const seen = provenance.seen ? Date.parse(provenance.seen) : received;
  const published = Math.min(parseDate(article.published ?? '').time ?? seen, seen);
  const { replayed = false, firstPoll = false, undated = false } = provenance;
  const age = seen - published;
  return {
    id: articleId(article),
    title,
    text,
    url: article.url?.trim(),
    source: article.source && tidy(article.source),
    lang: primaryTag(article.lang) ?? (await detectLanguage(`${title}\n${text}`, provenance.feedLang)),
    published: toTime(published),
    seen: toTime(seen),
    publisher: article.publisher,
    country: article.country,
    tags: article.tags,
    feed: provenance.feed,
    textFrom: provenance.text,
    backfill: replayed || age > closeAfter || (firstPoll && (undated || age > OLD_AT_FIRST_POLL)),
    import: replayed ? (provenance.import ?? 'replay') : undefined,
  };
}
