import type { Figure, PartArticle, Quote, WholeStory } from '../../events/index.ts';
import { counted, toMinute } from '../../platform/display/index.ts';
import { basisInWords } from './basis.ts';
import { type ClaimView, type Column, claimsOf, columnsOf } from './claims.ts';
import { countryName, languageName } from './wording.ts';

export interface ViewOptions {
  /** All the languages that are read here. The default is the reader's alone. */
  readers?: readonly string[];
  /** What the sides are. The default is languages. */
  by?: 'language' | 'source' | 'country';
  /** Is applied to each name from a feed before it is put into a sentence. */
  escapeName?: (name: string) => string;
}

/** What was read on one side. "Only" means no more than "not in these". */
export interface Checked {
  side: string;
  name: string;
  articles: number;
  publishers: number;
  /** It is known only of languages. */
  fullTexts?: number;
  /** What its claims were compared with, in words. Undefined if the story does not say. */
  compared?: string | undefined;
  first: PartArticle;
  /** All of that, in words. */
  facts: string;
  feedsDown: string[];
}

/** A story as one reader is shown it, whether on the terminal, on the page or in an export. */
export interface StoryView {
  title?: Quote;
  summary: Quote[];
  /** All of them, the best first. */
  claims: ClaimView[];
  columns: Column[];
  figures: Figure[];
  /** In the order that the sides took the story up. */
  checked: Checked[];
}

export function viewOf(story: WholeStory, reader: string, options: ViewOptions = {}): StoryView {
  const { readers = [reader], by = 'language', escapeName = String } = options;
  const name = (side: string) =>
    escapeName({ language: languageName, country: countryName, source: String }[by](side));
  const claims = claimsOf(story, reader, readers, name);
  return {
    title: forReader(story.title, reader),
    summary: forReader(story.summary, reader) ?? [],
    claims,
    columns: columnsOf(claims, name),
    figures: story.figures,
    checked: checkedIn(story, name, { by, escapeName }),
  };
}

function checkedIn(
  { articles, coverage, basis }: WholeStory,
  name: (side: string) => string,
  { by, escapeName }: Required<Omit<ViewOptions, 'readers'>>,
): Checked[] {
  const sides = new Map<string, [PartArticle, ...PartArticle[]]>();
  for (const article of articles) {
    const side = { language: article.lang, source: article.source, country: article.country?.toUpperCase() }[
      by
    ];
    if (side !== undefined && !sides.get(side)?.push(article)) sides.set(side, [article]);
  }
  const [start, end] = [articles[0]?.published, articles.at(-1)?.published];
  return Array.from(sides, ([side, own]) => {
    const { fullTexts, feedsDown = [] } = (by === 'language' && coverage[side]) || {};
    const [first] = own;
    const publishers = new Set(own.map(({ publisher }) => publisher)).size;
    const when = `${first.published === start ? 'first, at' : 'from'} ${toMinute(first.published)} UTC`;
    const compared = basis && (basisInWords(basis, [side]) || 'nothing');
    const facts = [
      counted(own.length, 'article'),
      counted(publishers, 'publisher'),
      fullTexts === undefined ? [] : counted(fullTexts, 'full text'),
      start === end ? [] : when + (first.source && by !== 'source' ? ` (${escapeName(first.source)})` : ''),
    ];
    return {
      side,
      name: name(side),
      articles: own.length,
      publishers,
      fullTexts,
      compared,
      first,
      facts: facts.flat().join(', ') + (compared ? `; compared: ${compared}` : ''),
      feedsDown,
    };
  });
}

/** A story that was made before the reader's language was added is shown as its first reader saw it. */
export function forReader<Value>(byReader: Record<string, Value>, reader: string): Value | undefined {
  return byReader[reader] ?? Object.values(byReader)[0];
}

/** The address if it is of the web. A feed may give any, such as `javascript:`. */
export function webAddress(url = ''): string | undefined {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  return parsed && /^https?:$/.test(parsed.protocol) ? parsed.href : undefined;
}
