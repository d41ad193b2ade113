import { type Article, articleId, toTime } from '../../../events/index.ts';
import { parseDate } from '../../../language/dates/index.ts';
import { decode, PAGE_HEAD, unpack } from '../decode.ts';
import type { DocumentOptions } from '../feed.ts';
import { blocked, FeedError, isChallenge } from '../feed-error.ts';
import { resolveLink } from '../links.ts';
import { plainLine, plainProse } from '../markup/plain-text.ts';
import { languageTag, outletName } from '../names.ts';
import { extract } from './extract.ts';
import { withoutOffer } from './walls.ts';

/** A wall has a few sentences. An article that only mentions one, or has a form guarded by one, has more. */
const LONGEST_WALL = 1000;

/** The article on a news page. A page that has none, or is past a limit, is a `FeedError`. */
export async function readPage(
  bytes: Uint8Array,
  { url, limits, ...declared }: DocumentOptions,
): Promise<Article & { id: string; text: string; published: string | null }> {
  const html = decode(unpack(bytes, 'the page', 'pageSize', limits), declared, PAGE_HEAD);
  if (!/<[a-z]/i.test(html) || /^\s*%PDF-/.test(html))
    throw new FeedError('unknown', 'this is not a web page');
  const found = await extract(html, limits);
  const title = plainLine(found.title) || undefined;
  const text = withoutOffer(proseOf(found, title), title);
  if (text.length < LONGEST_WALL && isChallenge(html)) throw blocked();
  if (text === '') throw new FeedError('empty', 'the page has no article text');
  if (text.length + (title?.length ?? 0) > limits.articleLength) {
    throw new FeedError(
      'limit',
      `the article is longer than ${limits.articleLength} characters (limits.articleLength)`,
    );
  }

  const feedLang = languageTag(found.lang);
  const { time } = parseDate(found.published, { lang: feedLang, url, timeZone: declared.timeZone });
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

/** A description this short is a label, not a standfirst. */
const SHORTEST_STANDFIRST = 60;

/** Readability often misses the standfirst, which is the page's description where the page also shows that. */
function proseOf(
  { content, description, html }: Awaited<ReturnType<typeof extract>>,
  title?: string,
): string {
  const lines = plainProse(content).split('\n');
  const body = lines.filter((line) => line !== title).join('\n');
  const standfirst = plainLine(description);
  const opening = standfirst.slice(0, SHORTEST_STANDFIRST);
  const isMissed = body !== '' && standfirst !== opening && standfirst !== title && !body.includes(opening);
  return isMissed && plainProse(html).includes(standfirst) ? `${standfirst}\n${body}` : body;
}
