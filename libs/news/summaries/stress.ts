import type { Sentence } from './method.ts';
import { shareIn, termsOf } from './terms.ts';

/** What a pair of words counts for in an article: just for being there, in the title, and in the gist. */
const PRESENT = 1;
const IN_TITLE = 1.5;
const IN_GIST = 4;
/** Added for the first sentence; half of it for the second, and so on. */
const EARLY = 0.5;

/** What marks the sentence that sums up its article. Position only settles a close contest. */
const GIST = { restatesTitle: 1, usesRecurringWords: 0.5, comesEarly: 0.3 };
/** How much better a sentence must score to have e times another's share of the gist. */
const GIST_SPREAD = 0.25;
const FEWEST_GIST_WORDS = 10;

/** How much one article makes of each pair of stems that it has. */
export function stressIn(article: readonly Sentence[]): Map<string, number> {
  const stress = new Map<string, number>();
  const shares = gistShares(article);
  for (const sentence of article) {
    const base = PRESENT + (sentence.position === 0 ? IN_TITLE : EARLY / sentence.position);
    const gist = IN_GIST * (shares.get(sentence) ?? 0);
    for (const pair of termsOf(sentence).pairs) stress.set(pair, (stress.get(pair) ?? base) + gist);
  }
  return stress;
}

/**
 * How likely each sentence is to be the one that sums up its article. That is often the first, but a report
 * may as well open with a scene, a quotation or a caption.
 */
function gistShares(article: readonly Sentence[]): Map<Sentence, number> {
  const counts = new Map<string, number>();
  for (const sentence of article) {
    for (const root of termsOf(sentence).stems) counts.set(root, (counts.get(root) ?? 0) + 1);
  }
  const title = article[0]?.position === 0 ? termsOf(article[0]).stems : new Set<string>();

  const odds = article
    .filter(({ position, words }) => position > 0 && words >= FEWEST_GIST_WORDS)
    .map((sentence) => {
      const { stems } = termsOf(sentence);
      let recurrence = 0;
      for (const root of stems) recurrence += Math.log(counts.get(root) ?? 1);
      const score =
        GIST.restatesTitle * (title.size > 0 ? shareIn(title, stems) : 0) +
        (GIST.usesRecurringWords * recurrence) / Math.max(FEWEST_GIST_WORDS, stems.size) +
        GIST.comesEarly / sentence.position;
      return [sentence, Math.exp(score / GIST_SPREAD)] as const;
    });
  const total = odds.reduce((sum, [, chance]) => sum + chance, 0);
  return new Map(odds.map(([sentence, chance]) => [sentence, chance / total]));
}
