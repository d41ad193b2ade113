import { tally } from '../../platform/collections/index.ts';
import { indexOfLargest } from '../../vectors/dense/index.ts';
import { products, toDirection } from '../../vectors/projection/index.ts';
import type { SummaryRequest } from './method.ts';
import type { Sentence } from './sentence.ts';
import { byArticle, STRESSED_SENTENCES, voices } from './sentences.ts';
import { shareIn, termsOf } from './terms.ts';

/** What a foreign stress adds to the matching sentence: this for the title and the first, half for the second, and so on. */
const FOREIGN_STRESS = 1.5;
/** Below this cosine, the nearest sentence is about something else. */
const MATCH = 0.6;
/** A pair's weight grows with this power of the articles that hold it, over and above their sum. */
const AGREEMENT = 0.2;

/** How much the story's articles make of each pair of stems in the language to quote. */
export function weighTerms(request: SummaryRequest): Map<string, number> {
  const articles = byArticle(request.sentences);
  const own = articles.filter(([first]) => first?.lang === request.lang);
  const foreign = articles.filter(([first]) => first?.lang !== request.lang);
  const voiceOf = voices(articles);

  const totals = new Map<string, { weight: number; holders: number }>();
  const add = (stress: ReadonlyMap<string, number>, say: number) => {
    for (const [pair, level] of stress) {
      const total = totals.get(pair) ?? { weight: 0, holders: 0 };
      total.weight += say * level;
      total.holders += say;
      totals.set(pair, total);
    }
  };
  for (const article of own) add(stressIn(article), voiceOf(article));

  // However many foreign articles there are, together they have no more say than those that can be quoted.
  const foreignSay = Math.min(1, Math.max(own.length, 2) / foreign.length);
  const matches = matchAcross(foreign.flat(), own.flat(), request);
  for (const article of foreign) add(borrowedStress(article, matches), foreignSay * voiceOf(article));

  return new Map(Array.from(totals, ([pair, { weight, holders }]) => [pair, weight * holders ** AGREEMENT]));
}

/** What a foreign article stresses, in the words of the sentences that say the same. */
function borrowedStress(
  article: readonly Sentence[],
  matches: ReadonlyMap<Sentence, Sentence>,
): Map<string, number> {
  const stress = new Map<string, number>();
  for (const sentence of article) {
    const match = matches.get(sentence);
    for (const pair of match ? termsOf(match).pairs : []) {
      if (!stress.has(pair)) stress.set(pair, FOREIGN_STRESS / Math.max(1, sentence.position));
    }
  }
  return stress;
}

/** For each sentence that a foreign article stresses, the one among `own` that says the same, if one does. */
function matchAcross(
  foreign: readonly Sentence[],
  own: readonly Sentence[],
  { knownVector }: SummaryRequest,
): Map<Sentence, Sentence> {
  const encoded = (sentences: readonly Sentence[]) => sentences.filter((sentence) => knownVector?.(sentence));
  const vectorOf = (sentence: Sentence) => knownVector?.(sentence) as Float32Array;
  const stressed = encoded(foreign.filter(({ position }) => position <= STRESSED_SENTENCES));
  const offered = stressed.length > 0 ? encoded(own) : [];
  const matches = new Map<Sentence, Sentence>();
  if (offered.length === 0) return matches;
  const directions = offered.map((sentence) => toDirection(vectorOf(sentence)));
  for (const sentence of stressed) {
    const cosines = products(vectorOf(sentence), directions);
    const best = indexOfLargest(cosines);
    if ((cosines[best] as number) >= MATCH) matches.set(sentence, offered[best] as Sentence);
  }
  return matches;
}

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
function stressIn(article: readonly Sentence[]): Map<string, number> {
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
  const counts = tally(article.flatMap((sentence) => [...termsOf(sentence).stems]));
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
