import { parseDate } from '../../dates/index.ts';
import { type Article, articleId, toTime } from '../../events/index.ts';
import { blocked, isChallenge } from '../challenge.ts';
import { decode, PAGE_HEAD } from '../decode.ts';
import type { DocumentOptions } from '../feed.ts';
import { FeedError } from '../feed-error.ts';
import { resolveLink } from '../links.ts';
import { plainLine, plainText } from '../markup/plain-text.ts';
import { languageTag, outletName } from '../names.ts';
import { unpack } from '../unpack.ts';
import { extract } from './extract.ts';

/** A wall has a few sentences. An article that only mentions one, or has a form guarded by one, has more. */
const LONGEST_WALL = 1000;

/** The article on a news page. A page that has none, or is past a limit, is a `FeedError`. */
export async function readPage(
  bytes: Uint8Array,
  { url, contentType, limits }: DocumentOptions,
): Promise<Article & { id: string; text: string; published: string | null }> {
  const html = decode(unpack(bytes, 'the page', 'pageSize', limits), contentType, PAGE_HEAD);
  if (!/<[a-z]/i.test(html) || /^\s*%PDF-/.test(html))
    throw new FeedError('unknown', 'this is not a web page');
  const found = await extract(html, limits);
  const text = plainText(found.content);
  if (text.length < LONGEST_WALL && isChallenge(html)) throw blocked();
  if (text === '') throw new FeedError('empty', 'the page has no article text');
  const title = plainLine(found.title) || undefined;
  if (text.length + (title?.length ?? 0) > limits.articleLength) {
    throw new FeedError(
      'limit',
      `the article is longer than ${limits.articleLength} characters (limits.articleLength)`,
    );
  }

  const feedLang = languageTag(found.lang);
  const { time } = parseDate(found.published, { lang: feedLang });
  const article = {
    title,
    text,
    url: url ?? resolveLink(found.canonical),
    source: outletName(plainLine(found.siteName)),
    published: time === undefined ? null : toTime(time),
    provenance: { feedLang, text: 'page' as const },
  };
  return { id: articleId(article), ...article };
}
