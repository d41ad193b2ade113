import type { Claim, CompleteArticle } from '../../events/index.ts';
import { splitSentences } from '../../language/text/index.ts';
import type { Encoder } from '../../models/encoder/index.ts';
import {
  type ClaimParameters,
  type Compared,
  type ComparedArticle,
  Comparer,
  type VectorOf,
} from '../../news/claims/index.ts';
import { shippedParameters } from '../../news/parameters/index.ts';
import { comparedArticle } from '../../news/revisions/index.ts';
import type { Pause } from '../../platform/telemetry/index.ts';
import { memoryState } from '../../stream/state/index.ts';

/** The length of MultiLing's reference summaries. */
export const WORDS = 250;

/** Small enough that progress shows and Ctrl-C is heard. */
const TEXTS_AT_A_TIME = 200;

export const MATCHERS = ['learned', 'cosine'] as const;

/** Encodes articles, and gives the matchers for them. */
export type MatchersFor = (articles: readonly ComparedArticle[]) => Promise<ReturnType<typeof matchersOf>>;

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

export function forComparing(article: CompleteArticle): ComparedArticle {
  return comparedArticle(article, article.publisher ?? article.source ?? article.id);
}

/** For each line of an article's text, the positions of its sentences. */
export function positionsByLine({ text, lang }: CompleteArticle): number[][] {
  let position = 1;
  return text.split('\n').map((line) => splitSentences(line, lang).map(() => position++));
}

export async function encodeSentences(
  encoder: Encoder,
  articles: readonly ComparedArticle[],
  pause: Pause,
): Promise<VectorOf> {
  const comparer = new Comparer({ parameters: shippedParameters().claims, readers: [], words: 0 });
  const texts = [...new Set(articles.flatMap((article) => comparer.textsOf(article)))];
  const vectors = new Map<string, Float32Array | undefined>();
  for (let start = 0; start < texts.length; start += TEXTS_AT_A_TIME) {
    await pause(`encoding ${articles[0]?.id}: ${start} of ${texts.length} texts`);
    const some = texts.slice(start, start + TEXTS_AT_A_TIME);
    for (const [at, vector] of (await encoder.encode(some, { purpose: 'facts' })).entries())
      vectors.set(some[at] ?? '', vector);
  }
  return (text) => vectors.get(text);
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

interface Accuracy {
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
