import type { Candidate } from './candidates.ts';
import type { Sentence } from './method.ts';
import { byArticle } from './sentences.ts';

/**
 * Reading order. Sentences of one article stay together, as it had them. The article whose opening says most
 * comes first; then other openings by date; then details from further down; then bare headlines.
 */
export function inReadingOrder(
  chosen: readonly Candidate[],
  weightOf: (candidate: Candidate) => number,
): Sentence[] {
  const rank = ({ position }: Sentence) => (position === 0 ? 2 : position === 1 ? 0 : 1);
  const [opening] = chosen
    .filter(({ after }) => !after)
    .toSorted((a, b) => rank(a.sentence) - rank(b.sentence) || weightOf(b) - weightOf(a));
  const place = (first: Sentence) => (first.articleId === opening?.sentence.articleId ? -1 : rank(first));
  return byArticle(chosen.map(({ sentence }) => sentence).sort((a, b) => a.position - b.position))
    .map((passage) => ({ passage, first: passage[0] as Sentence }))
    .sort((a, b) => place(a.first) - place(b.first) || a.first.published - b.first.published)
    .flatMap(({ passage }) => passage);
}
