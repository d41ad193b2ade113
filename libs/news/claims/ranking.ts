import type { ComparedStory, Verdict } from './compared-story.ts';
import type { Frequencies } from './frequencies.ts';

/** A statement's TF-IDF is spread over this many terms more than it has, so that a few words cannot win. */
const PRIOR_TERMS = 4;
/** What a quote that leans on the sentence before it is worth, beside one that stands alone. */
const HANGING = 0.6;

export interface Ranked extends Verdict {
  score: number;
}

/**
 * The claims, best first: by the mean TF-IDF of the representative's terms, by how many publishers make the
 * claim, and by how near the top one of them puts it.
 */
export function rank(story: ComparedStory, frequencies: Frequencies): Ranked[] {
  const weigh = story.vocabulary.weigher(story.byArticle.values(), frequencies);
  return Array.from(story.verdicts.values(), (verdict) => {
    const { representative, publishers, position } = verdict;
    const tfIdf = weigh(representative) / (representative.terms.length + PRIOR_TERMS);
    const worth = representative.record.hangs ? HANGING : 1;
    return {
      ...verdict,
      score: (worth * tfIdf * Math.sqrt(publishers)) / Math.log2(2 + Math.max(1, position)),
    };
  }).sort((a, b) => b.score - a.score || (a.claim.id < b.claim.id ? -1 : 1));
}
