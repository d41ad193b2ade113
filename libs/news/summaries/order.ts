import { tally } from '../../platform/collections/index.ts';
import type { Candidate } from './candidates.ts';
import type { Sentence } from './method.ts';
import { byArticle } from './sentences.ts';
import { termsOf } from './terms.ts';

/** Reports further apart than this tell of successive events, and are read in the order that they happened. */
export const ONE_NEWS_CYCLE = 18 * 3_600_000;

/** Openings, then details from further down, then bare headlines. */
const rank = ({ sentence, opens }: Candidate) => (sentence.position === 0 ? 2 : opens ? 0 : 1);

const byDate = (a: Candidate, b: Candidate) => a.sentence.published - b.sentence.published;

/**
 * Reading order. Sentences of one article stay together, as it had them. Reports of one day start from the
 * opening most like the story's headlines. Those of several days go by date, from the first opening.
 */
export function inReadingOrder(chosen: readonly Candidate[], story: readonly Sentence[]): Sentence[] {
  const weightOf = likenessToHeadlines(story);
  const inPlace = chosen.toSorted((a, b) => a.sentence.position - b.sentence.position);
  const passageOf = ({ sentence: { articleId } }: Candidate) =>
    inPlace.filter(({ sentence }) => sentence.articleId === articleId);
  const firsts = inPlace.filter((candidate) => passageOf(candidate)[0] === candidate);
  const dates = firsts.map(({ sentence }) => sentence.published);
  const isOneDay = Math.max(...dates) - Math.min(...dates) <= ONE_NEWS_CYCLE;

  const [opening, ...rest] = firsts.sort(
    (a, b) => rank(a) - rank(b) || (isOneDay ? weightOf(b) - weightOf(a) : byDate(a, b)),
  );
  if (!opening) return [];
  rest.sort((a, b) => (isOneDay ? rank(a) - rank(b) : 0) || byDate(a, b));
  return [opening, ...rest].flatMap(passageOf).map(({ sentence }) => sentence);
}

/** The main event is what the headlines have in common. A first sentence stands in for a missing headline. */
function likenessToHeadlines(story: readonly Sentence[]): (candidate: Candidate) => number {
  const counts = tally(byArticle(story).flatMap(([headline]) => [...termsOf(headline).stems]));
  return ({ sentence }) => {
    const { stems } = termsOf(sentence);
    return [...stems].reduce((sum, root) => sum + (counts.get(root) ?? 0), 0) / Math.sqrt(stems.size || 1);
  };
}
