import type { ClaimParameters } from './parameters.ts';

export interface ComparedSentence {
  text: string;
  /** 0 for the title. */
  position: number;
  /** A caption or a byline is not: it is matched, but left out of `comparison`. */
  quotable: boolean;
  /** It leans on the sentence before, and so is a poorer quote. */
  hangs?: boolean;
  /** The probability that it states nothing. */
  filler?: number;
}

/** Lower log odds of being a stray tell no more than these. */
export const NO_DOUBT = -3;

/** An article, as far as a comparison needs it. */
export interface ComparedArticle {
  id: string;
  lang: string;
  source?: string;
  url?: string;
  country?: string;
  published: string;
  /** Equal for articles that are not independent. */
  publisher: string;
  /** It is about another event than its story's core. It is given again when that verdict changes. */
  stray?: boolean;
  /** The log odds that it is, from `NO_DOUBT` up. What a doubtful one alone says is seldom news of this story. */
  strayOdds?: number | undefined;
  /** Its text is a whole report, and no teaser. */
  fullText?: boolean;
  sentences: readonly ComparedSentence[];
}

/** A text and its language. */
export interface Wording {
  text: string;
  lang: string;
}

/** The encoder's vector for a text, if it has been encoded. */
export type VectorOf = (text: string) => Float32Array | undefined;

export interface ComparerOptions {
  parameters: ClaimParameters;
  /** The languages that a claim is best quoted in, the first most. */
  readers: readonly string[];
  /** The budget of `comparison`. */
  words: number;
  /** What the sides are. The default is languages. */
  by?: 'language' | 'source' | 'country';
  /** Spend the budget on what is missing from the readers' languages. */
  missing?: boolean;
  /** A translation to match in place of a sentence. */
  readAs?: (sentence: Wording) => Wording | undefined;
  /** The most quotes in a claim's evidence. */
  mostQuotes?: number;
}

/** Undefined for an article that is on no side, as one of unknown language or country is. */
export function sideOf(
  article: Pick<ComparedArticle, 'lang' | 'source' | 'country'>,
  by: ComparerOptions['by'],
): string | undefined {
  if (by === 'source') return article.source;
  if (by === 'country') return article.country?.toUpperCase();
  return article.lang === 'und' ? undefined : article.lang;
}
