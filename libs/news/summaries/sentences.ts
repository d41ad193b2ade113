import { countWords, splitSentences } from '../../language/text/index.ts';
import { groupsOf, tally } from '../../platform/collections/index.ts';
import type { Sentence } from './sentence.ts';

/** Past this, a text is a live page or a transcript, and reading on would only cost time. */
export const MOST_SENTENCES = 200;

/** An article stresses what it puts in its title and in this many first sentences. */
export const STRESSED_SENTENCES = 3;

interface Source {
  id: string;
  title: string;
  text: string;
  lang: string;
  published: string;
}

/** An article's title and sentences, as a summary method takes them. */
export function sentencesOf(article: Source, publisher: string): Sentence[] {
  const { id: articleId, lang } = article;
  const published = Date.parse(article.published);
  return [article.title, ...splitSentences(article.text, lang).slice(0, MOST_SENTENCES)]
    .map((text, position) => ({
      text,
      lang,
      articleId,
      position,
      words: countWords(text, lang),
      published,
      publisher,
    }))
    .filter(({ text }) => text !== '');
}

/** Sentences article by article, in the order given. */
export function byArticle(sentences: readonly Sentence[]): [Sentence, ...Sentence[]][] {
  return groupsOf(sentences, ({ articleId }) => articleId);
}

/** The same sentence, quoted in part. */
export function withText(sentence: Sentence, text: string): Sentence {
  return text === sentence.text ? sentence : { ...sentence, text, words: countWords(text, sentence.lang) };
}

/** At most so many, at even steps and with the last among them. */
export function evenly<T>(items: readonly T[], most: number): T[] {
  const step = Math.max(1, items.length / most);
  return Array.from(
    { length: Math.min(most, items.length) },
    (_, at) => items[Math.round((at + 1) * step) - 1] as T,
  );
}

/** How much say an article has. Four of one publisher in one language count as two. */
export function voices(articles: readonly Sentence[][]): (article: readonly Sentence[]) => number {
  const nameOf = ([first]: readonly Sentence[]) => `${first?.lang} ${first?.publisher}`;
  const counts = tally(articles.map(nameOf));
  return (article) => 1 / Math.sqrt(counts.get(nameOf(article)) ?? 1);
}
