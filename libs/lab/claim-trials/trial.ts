import type { Claim } from '../../events/index.ts';
import {
  type ClaimParameters,
  type Compared,
  type ComparedArticle,
  Comparer,
  type VectorOf,
} from '../../news/claims/index.ts';
import { memoryState } from '../../stream/state/index.ts';

/** The length of MultiLing's reference summaries. */
export const WORDS = 250;

export interface Matcher {
  parameters: ClaimParameters;
  vectorOf: VectorOf;
}

/** The fitted matcher, and its baseline. */
export function matchersOf(parameters: ClaimParameters, vectorOf: VectorOf) {
  return {
    learned: { parameters, vectorOf },
    cosine: { parameters: { ...parameters, byMeaning: parameters.baseline }, vectorOf },
  };
}

/** Compares articles as `crosswire compare --all` does, for a reader of the first one's language. */
export function compare(articles: readonly ComparedArticle[], { parameters, vectorOf }: Matcher): Compared {
  const readers = articles.slice(0, 1).map(({ lang }) => lang);
  const comparer = new Comparer({ parameters, readers, words: WORDS, mostQuotes: Infinity });
  return comparer.revise(memoryState(), 'trial', { changed: articles, removed: [], vectorOf });
}

/** Some sentences are `shared` if any claim that quotes them is, and `only` if all are. */
export function verdictOn(
  claims: readonly Claim[],
  { id, sentences }: ComparedArticle,
  positions: readonly number[],
): Claim['status'] {
  const texts = sentences.filter(({ position }) => positions.includes(position)).map(({ text }) => text);
  const statuses = claims
    .filter(({ evidence }) =>
      evidence.some((quote) => quote.articleId === id && texts.some((text) => text.includes(quote.text))),
    )
    .map(({ status }) => status);
  if (statuses.includes('shared')) return 'shared';
  return statuses.length > 0 && statuses.every((status) => status === 'only') ? 'only' : 'unsure';
}

export interface Accuracy {
  /** How many lines have this label. */
  lines: number;
  /** Null when the verdict was never given. */
  precision: number | null;
  recall: number;
}

export function accuracyOf(
  status: Claim['status'],
  judged: readonly { label: string; verdict: string }[],
): Accuracy {
  const lines = judged.filter(({ label }) => label === status).length;
  const given = judged.filter(({ verdict }) => verdict === status);
  const right = given.filter(({ label }) => label === status).length;
  return { lines, precision: given.length > 0 ? right / given.length : null, recall: right / (lines || 1) };
}
