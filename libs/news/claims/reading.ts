import { type Mention, mentionsIn } from '../figures/index.ts';
import { MOST_SENTENCES } from '../summaries/index.ts';
import type { ComparedArticle, ComparedSentence, ComparerOptions, Wording } from './article.ts';
import { splitClauses } from './clauses.ts';

/** In characters. A longer sentence is a list, or text that lost its punctuation; only its start is read. */
const LONGEST_STATEMENT = 1200;
/** Those that matter come first. */
export const FIGURES_AN_ARTICLE = 10;

/** A sentence, or a verbatim clause that could be one. */
export interface Reading extends ComparedSentence {
  /** What is matched in its place. */
  translation?: Wording;
  /** How many of its figures are compared, from the first. */
  figures: number;
}

/** The statements of an article, each once. A translated sentence stays whole, as its parts have no original. */
export function readArticle(article: ComparedArticle, readAs: ComparerOptions['readAs']): Reading[] {
  const { lang } = article;
  const readings = new Map<string, Reading>();
  let figuresLeft = FIGURES_AN_ARTICLE;
  for (const { text: sentence, position, quotable, hangs, filler } of article.sentences) {
    const translation = readAs?.({ text: sentence, lang });
    const start = sentence.slice(0, LONGEST_STATEMENT).replace(/[\ud800-\udbff]$/, '');
    for (const text of translation ? [start] : splitClauses(start, lang)) {
      if (readings.has(text) || !/\p{L}/u.test(text)) continue;
      const figures = figuresLeft > 0 ? Math.min(figuresLeft, mentionsIn(text, lang).length) : 0;
      figuresLeft -= figures;
      readings.set(text, { text, position, quotable, hangs, filler, translation, figures });
    }
  }
  return [...readings.values()];
}

export function isReadWhole({ sentences }: ComparedArticle): boolean {
  return sentences.every(
    ({ text, position }) => text.length <= LONGEST_STATEMENT && position < MOST_SENTENCES,
  );
}

export function mentionsOf({ text, figures }: Reading, lang: string): Mention[] {
  return figures > 0 ? mentionsIn(text, lang).slice(0, figures) : [];
}

/** What is encoded for a statement. */
export function matchedText({ text, translation }: Reading): string {
  return translation?.text ?? text;
}
