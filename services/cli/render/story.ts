import {
  articleCount,
  type PartArticle,
  type Quote,
  type Story,
  type StoryArticle,
  type WholeStory,
} from '../../../libs/events/index.ts';
import { describeReason } from '../../../libs/news/stories/index.ts';
import { DEGRADED, forReader, subjectsOf } from '../../../libs/news/view/index.ts';
import { counted, toMinute } from '../../../libs/platform/display/index.ts';
import { forTerminal } from '../../../libs/platform/telemetry/index.ts';
import { creditOf, isolate, quoteLines, renderQuote } from './quote.ts';
import { bold, dim, yellow } from './style.ts';

type AnyStory = Story | WholeStory;

/** A story on one line: its size, its languages and its title. */
export function renderBrief(story: AnyStory, reader: string): string {
  return `${dim(sizeOf(story))}  ${renderQuote(titleOf(story, reader), reader)}`;
}

/** A story's title, its size and times, and its subjects. */
export function renderHeading(story: AnyStory, reader: string): string {
  const [title = '', ...original] = quoteLines(titleOf(story, reader), reader);
  const lines = [bold(title), ...original, dim(factsOf(story))];
  const { kinds, countries, names } = subjectsOf(story.about);
  const subjects = [kinds, countries, names].flatMap((list) => list.map(isolate).join(', ') || []);
  if (subjects.length > 0) lines.push(dim(subjects.join(' · ')));
  if (story.degraded) lines.push(yellow(DEGRADED));
  return lines.join('\n');
}

/** A story's title and summary, with a numbered source for each quote. With `articles`, all of those too. */
export function renderStory(story: AnyStory, reader: string, { articles = false } = {}): string {
  const lines = [renderHeading(story, reader), '', ...summaryLines(story, reader)];
  if (articles) lines.push('', bold('Articles'), ...articleLines(story.articles, reader));
  return lines.join('\n');
}

export function renderStoryline(earlier: readonly AnyStory[], reader: string): string {
  const lines = earlier
    .toSorted((a, b) => Date.parse(a.openedAt) - Date.parse(b.openedAt))
    .map(
      (one) =>
        `  ${dim(`${toDay(one.openedAt)}  ${isolate(one.id)}`)}  ${renderQuote(titleOf(one, reader), reader)}`,
    );
  return [bold('Follows from'), ...lines].join('\n');
}

/** Whether the reader is shown a title or a summary in another language, with no translation. */
export function isUntranslated(story: AnyStory, reader: string): boolean {
  const { lang, translations } = titleOf(story, reader);
  return lang !== reader && translations?.[reader] === undefined;
}

const titleOf = ({ title }: AnyStory, reader: string) => forReader(title, reader) as Quote;

function sizeOf(story: AnyStory): string {
  return `${counted(articleCount(story), 'article')}, ${counted(story.publishers, 'publisher')}, ${forTerminal(story.languages.join(' '))}`;
}

function factsOf(story: AnyStory): string {
  const { id, status, mergedInto = '', splitFrom, openedAt, updatedAt } = story;
  const times = [...new Set([openedAt, updatedAt].map(toMinute))].join(' to ');
  const ending = { open: [], closed: ['closed'], merged: [`merged into ${forTerminal(mergedInto)}`] }[status];
  const origin = splitFrom ? [`split from ${forTerminal(splitFrom)}`] : [];
  return [isolate(id), sizeOf(story), `${times} UTC`, ...origin, ...ending].join(' · ');
}

function summaryLines(story: AnyStory, reader: string): string[] {
  const quotes = forReader(story.summary, reader) ?? [];
  const sources = [...new Map(quotes.map((quote) => [quote.articleId, quote])).values()];
  const numberOf = ({ articleId }: Quote) =>
    sources.findIndex((source) => source.articleId === articleId) + 1;
  const sentences = quotes.flatMap((quote) => {
    const [line, ...original] = quoteLines(quote, reader);
    return [`  ${line} ${dim(`[${numberOf(quote)}]`)}`, ...original.map((text) => `    ${text}`)];
  });
  const credits = sources.map((quote) =>
    dim(`  [${numberOf(quote)}] ${[...dayOf(story, quote.articleId), creditOf(quote)].join('  ')}`),
  );
  return [...sentences, '', ...credits];
}

/** In a story of several days, a quote's "today" needs its date. */
function dayOf({ openedAt, updatedAt, articles }: AnyStory, articleId: string): string[] {
  const published = articles.find(({ id }) => id === articleId)?.published;
  return published && toDay(openedAt) !== toDay(updatedAt) ? [toDay(published)] : [];
}

function articleLines(
  articles: readonly ((StoryArticle | PartArticle) & Pick<Quote, 'translations'>)[],
  reader: string,
): string[] {
  const width = String(articles.length).length;
  const numbers = new Map(articles.map(({ id }, index) => [id, index + 1]));
  const nameOf = (id: string) =>
    numbers.has(id) ? `article ${numbers.get(id)}` : 'an article that has left';
  return articles.flatMap((article, index) => {
    const { id, title, lang, source, url, published, translations } = article;
    const details = [url ?? [], 'reason' in article ? describeReason(article.reason, nameOf) : []].flat();
    const origin = [toMinute(published), forTerminal(lang), source ? isolate(source) : []].flat().join('  ');
    return [
      `  ${String(index + 1).padStart(width)}. ${isolate(title || id)}`,
      ...(translations?.[reader]
        ? [
            `${' '.repeat(width + 4)}${renderQuote({ text: title, lang, articleId: id, translations }, reader)}`,
          ]
        : []),
      ...[origin, ...details.map(forTerminal)].map((line) => dim(`${' '.repeat(width + 4)}${line}`)),
    ];
  });
}

const toDay = (time: string) => time.slice(0, 10);
