import type { Candidate } from './sentence.ts';

/** Reports further apart than this tell of successive events, and are read in the order that they happened. */
const ONE_NEWS_CYCLE = 18 * 3_600_000;

/** Openings, then details from further down, then bare headlines. */
const rank = ({ sentence, opens }: Candidate) => (sentence.position === 0 ? 2 : opens ? 0 : 1);

/**
 * Reading order: the opening, and what follows it in its article. Then each other passage, as its article had it.
 * Those of several days go by date.
 */
export function inReadingOrder(chosen: readonly Candidate[], opening: Candidate): Candidate[] {
  const inPlace = chosen.toSorted((a, b) => a.sentence.position - b.sentence.position);
  const { articleId, position } = opening.sentence;
  const start = inPlace.filter(
    ({ sentence }) => sentence.articleId === articleId && sentence.position >= position,
  );
  const rest = inPlace.filter((candidate) => !start.includes(candidate));
  const passageOf = (first: Candidate) =>
    rest.filter(({ sentence }) => sentence.articleId === first.sentence.articleId);
  const firsts = rest.filter((candidate) => passageOf(candidate)[0] === candidate);
  const dates = chosen.map(({ sentence }) => sentence.published);
  const isOneDay = Math.max(...dates) - Math.min(...dates) <= ONE_NEWS_CYCLE;
  firsts.sort((a, b) => (isOneDay ? rank(a) - rank(b) : 0) || a.sentence.published - b.sentence.published);
  return [...start, ...firsts.flatMap(passageOf)];
}
