import { type Mention, mentionsIn } from '../figures/index.ts';
import { MOST_SENTENCES } from '../summaries/index.ts';
import type { ComparedArticle, ComparedSentence, ComparerOptions, Wording } from './article.ts';
import { splitClauses, splitPhrases } from './clauses.ts';

/** In characters. A longer sentence is a list, or text that lost its punctuation; only its start is read. */
const LONGEST_STATEMENT = 1200;
/** Those that matter come first. */
const FIGURES_AN_ARTICLE = 10;
/** A text with fewer is a teaser. */
export const REPORT_SENTENCES = 3;
/** Phrases cost as much to encode as their sentence does, so titles, teasers and sentences past these go without. */
const SENTENCES_WITH_PHRASES = 20;

/** A sentence, or a verbatim clause that could be one. */
export interface Reading extends ComparedSentence {
  /** What is matched in its place. */
  translation?: Wording;
  /** Whether it is matched by its phrases too. */
  phrased: boolean;
  /** How many of its figures are compared, from the first. */
  figures: number;
}

/** The statements of an article, each once. A translated sentence stays whole, as its parts have no original. */
export function readArticle(article: ComparedArticle, readAs: ComparerOptions['readAs']): Reading[] {
  const { lang } = article;
  const readings = new Map<string, Reading>();
  const isTeaser = article.sentences.filter(({ position }) => position > 0).length < REPORT_SENTENCES;
  let figuresLeft = FIGURES_AN_ARTICLE;
  for (const { text: sentence, position, quotable, hangs } of article.sentences) {
    const translation = readAs?.({ text: sentence, lang });
    const phrased = !isTeaser && position > 0 && position <= SENTENCES_WITH_PHRASES;
    const start = sentence.slice(0, LONGEST_STATEMENT).replace(/[\ud800-\udbff]$/, '');
    for (const text of translation ? [start] : splitClauses(start, lang)) {
      if (readings.has(text) || !/\p{L}/u.test(text)) continue;
      const figures = figuresLeft > 0 ? Math.min(figuresLeft, mentionsIn(text, lang).length) : 0;
      figuresLeft -= figures;
      readings.set(text, { text, position, quotable, hangs, translation, phrased, figures });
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

/** The texts that a statement is matched by: itself, then its phrases. */
export function partsOf(reading: Reading, language: string): string[] {
  const { text, lang } = reading.translation ?? { text: reading.text, lang: language };
  return reading.phrased ? [text, ...splitPhrases(text, lang)] : [text];
}

/** All that is encoded for a statement. */
export function textsOf(reading: Reading, lang: string): string[] {
  return partsOf(reading, lang);
}
