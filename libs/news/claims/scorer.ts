import { dot } from '../../vectors/dense/index.ts';
import { agree, valuesConflict } from '../figures/index.ts';
import { oddsOf } from './logistic.ts';
import type { Features, Matcher, PAIR_FEATURES } from './parameters.ts';
import type { Meaning, Statement } from './statement.ts';

export type Scorer = Matcher['pair'];

/** From this cosine up two texts are paraphrases, even if the story's space damps all that they say. */
const PARAPHRASE = { cosine: 0.85, odds: 2 };

/** The log odds that two placed statements say the same. */
export function pairOdds(a: Statement, b: Statement, scorer: Scorer): number {
  const features = featuresOf(a, b);
  const odds = oddsOf(scorer, features);
  return features.cosine >= PARAPHRASE.cosine ? Math.max(odds, PARAPHRASE.odds) : odds;
}

/** Whether they give different values for one thing. However alike they are, they then do not say the same. */
export function conflict(a: Statement, b: Statement): boolean {
  return valuesConflict(a.mentions, b.mentions);
}

/** The same in either order. */
export function featuresOf(a: Statement, b: Statement): Features<typeof PAIR_FEATURES> {
  const [one, other] = [a.meaning as Meaning, b.meaning as Meaning];
  const cosine = dot(one.raw, other.raw);
  const fullText = (Number(a.kind === 'fullText') + Number(b.kind === 'fullText')) / 2;
  return {
    cosine,
    storyCosine: dot(one.placed, other.placed),
    numbers: Math.log1p(Math.min(numbersIn(a, b), numbersIn(b, a))),
    conflict: Number(conflict(a, b)),
    shorter: Math.log1p(Math.min(a.words, b.words)),
    // Headlines and first sentences mostly state the event itself.
    depth: Number(Math.max(a.record.position, b.record.position) > 1),
    sameArticle: Number(a.origin === b.origin),
    fullText,
    fullCosine: fullText * cosine,
  };
}

/** How many of one statement's quantities the other gives too. */
function numbersIn(a: Statement, b: Statement): number {
  return a.mentions.filter((one) => b.mentions.some((other) => agree(one, other))).length;
}
