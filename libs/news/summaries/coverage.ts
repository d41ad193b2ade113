import { type Candidate, findCandidates } from './candidates.ts';
import type { SummaryMethod } from './method.ts';
import { inReadingOrder } from './order.ts';
import { withoutOutdated } from './outdated.ts';
import { Selection } from './select.ts';
import { weighTerms } from './weights.ts';

/** A summary that stands gives way only to one that covers this much more. */
const WORTH_CHANGING = 1.15;

/**
 * The default method. It weighs each pair of words by the articles that hold it, in any language, and quotes
 * the sentences that cover the most weight. It encodes nothing itself.
 */
export const coverage: SummaryMethod = async (request) => {
  const candidates = withoutOutdated(findCandidates(request));
  const sentences = candidates.map(({ sentence }) => sentence);
  const isShortReport =
    sentences.every(({ articleId }) => articleId === sentences[0]?.articleId) &&
    sentences.reduce((sum, { words }) => sum + words, 0) <= request.words;
  // Most stories are one teaser, where there is nothing to choose.
  if (isShortReport) return sentences;

  const vectorOf = ({ original }: Candidate) => request.knownVector?.(original);
  const selection = new Selection(candidates, weighTerms(request), request.words, vectorOf);
  const fresh = selection.best();
  const standing = stillStanding(candidates, request.previous ?? [], request.words);
  const chosen = [standing, selection.extend(standing)].find(
    (kept) => standing.length > 0 && selection.value(kept) * WORTH_CHANGING >= selection.value(fresh),
  );
  return inReadingOrder(
    chosen ?? fresh,
    request.sentences.filter(({ lang }) => lang === request.lang),
  );
};

/** The quotes of the previous summary that can still be quoted. */
function stillStanding(
  candidates: readonly Candidate[],
  previous: readonly string[],
  words: number,
): Candidate[] {
  const standing: Candidate[] = [];
  let left = words;
  for (const text of previous) {
    const candidate = candidates.find(({ sentence }) => sentence.text === text);
    if (
      !candidate ||
      candidate.sentence.words > left ||
      (candidate.after && !standing.includes(candidate.after))
    )
      continue;
    standing.push(candidate);
    left -= candidate.sentence.words;
  }
  return standing;
}
