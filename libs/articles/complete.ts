import { parseDate } from '../dates/index.ts';
import { type Article, articleId, type CompleteArticle, toTime } from '../events/index.ts';
import { primaryTag } from '../languages/index.ts';
import type { Limits } from '../settings/index.ts';
import { detectLanguage, tidy } from '../text/index.ts';

/** What a feed lists when it is first polled is old news from this age on. */
const OLD_AT_FIRST_POLL = 3_600_000;

/** Every quote repeats its article's address and source, so a story's records grow with them many times over. */
const LONGEST_DETAIL = 8000;

/** Why an article is refused, if it is. */
export function refusalOf(article: Article, { articleLength }: Limits): string | undefined {
  const { title = '', text = '', url, source, publisher, country, tags, provenance } = article;
  const length = title.length + text.length;
  if (length > articleLength)
    return `the article has ${length} characters, and limits.articleLength allows ${articleLength}`;
  const details = { url, source, publisher, country, tags: tags?.join(), feed: provenance?.feed };
  const [name, long] = Object.entries(details).find(([, value = '']) => value.length > LONGEST_DETAIL) ?? [];
  return (
    long && `the article's ${name} has ${long.length} characters, and at most ${LONGEST_DETAIL} are allowed`
  );
}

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
