import { Appraisal } from './appraisal.ts';
import { findCandidates } from './candidates.ts';
import type { SummaryMethod } from './method.ts';
import { chooseOpening } from './opening.ts';
import { inReadingOrder } from './order.ts';
import { withoutOutdated } from './outdated.ts';
import { Repeats } from './repeats.ts';
import { Selection } from './select.ts';
import type { Candidate } from './sentence.ts';
import { weighTerms } from './weights.ts';

/** A summary that stands gives way only to one that covers this much more. */
const WORTH_CHANGING = 1.15;

/**
 * The default method. It opens with the event. Then it weighs each pair of words by the articles that hold it,
 * in any language, and quotes the sentences that cover the most weight. It encodes nothing itself.
 */
export const coverage: SummaryMethod = async (request) => {
  const { appraisal = new Appraisal(request), previous = [], title, words } = request;
  const current = withoutOutdated(findCandidates(request, appraisal));
  // Most stories are one teaser, where there is nothing to choose.
  const isShortReport =
    request.sentences.every(({ articleId }) => articleId === request.sentences[0]?.articleId) &&
    current.reduce((sum, { sentence }) => sum + sentence.words, 0) <= words;
  if (isShortReport) return current.map(({ sentence }) => sentence);

  const opening = chooseOpening(current, appraisal, previous[0]);
  if (!opening) return [];
  // A figure that only another language has revised may still open, for want of a line without it.
  const candidates = current.filter((one) => one === opening || !appraisal.isOvertaken(one.original));
  const repeats = new Repeats(appraisal, title?.position === 0 ? title : undefined);
  const selection = new Selection(candidates, weighTerms(request), words, repeats);
  const fresh = selection.best(opening);
  const kept = stillStanding(candidates, [...new Set([opening.sentence.text, ...previous])], words);
  const standing = repeats.weed(kept);
  const chosen = (previous.length > 0 ? [standing, selection.extend(standing)] : []).find(
    (quotes) => selection.value(quotes) * WORTH_CHANGING >= selection.value(fresh),
  );
  return repeats.weed(inReadingOrder(chosen ?? fresh, opening)).map(({ sentence }) => sentence);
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
