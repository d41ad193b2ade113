import { dot } from '../../vectors/dense/index.ts';
import type { Sentence, SummaryRequest } from './method.ts';
import { isWeakHeadline } from './quotable.ts';
import { byArticle } from './sentences.ts';
import { shareIn, termsOf } from './terms.ts';

/** People know a story by its title, so that gives way only to a clearly better one. */
const WORTH_CHANGING = 1.25;
const WEAK_HEADLINE_WORTH = 0.5;
/** A first sentence stands in for a missing title, but any real title is better. */
const SENTENCE_WORTH = 0.1;
/** A headline's say halves in this time, so that results outvote previews, but one late follow-up cannot. */
const HALF_LIFE = 12 * 3_600_000;
const LEAST_SAY = 0.2;

/** The headline in the language to quote that is most like the story's others, the recent ones above all. */
export function chooseTitle(
  { sentences, lang, knownVector }: Pick<SummaryRequest, 'sentences' | 'lang' | 'knownVector'>,
  previous?: string,
): Sentence {
  const headlines = byArticle(sentences).map(([first]) => first);
  const own = headlines.filter((headline) => headline.lang === lang);
  if (own.length === 1) return own[0] as Sentence;

  const vectors = new Map(headlines.map((headline) => [headline, knownVector?.(headline)]));
  const likeness = (a: Sentence, b: Sentence) => {
    const [u, v] = [vectors.get(a), vectors.get(b)];
    const meaning = u && v ? Math.max(0, dot(u, v)) : 0;
    if (a.lang !== b.lang) return meaning;
    const [s, t] = [termsOf(a).stems, termsOf(b).stems];
    return meaning + Math.sqrt(shareIn(s, t) * shareIn(t, s));
  };
  const latest = Math.max(...headlines.map(({ published }) => published));
  const sayOf = ({ published }: Sentence) => Math.max(LEAST_SAY, 0.5 ** ((latest - published) / HALF_LIFE));
  const support = (headline: Sentence, other: Sentence) =>
    sayOf(other) * (other === headline ? 1 : likeness(headline, other));
  const score = (headline: Sentence) =>
    headlines.reduce((sum, other) => sum + support(headline, other), 0) *
    (headline.position > 0 ? SENTENCE_WORTH : isWeakHeadline(headline) ? WEAK_HEADLINE_WORTH : 1) *
    (headline.text === previous ? WORTH_CHANGING : 1);
  return own
    .map((headline) => ({ headline, score: score(headline) }))
    .reduce((best, next) => (next.score > best.score ? next : best)).headline;
}
