import { isQuantity } from '../../language/numbers/index.ts';
import { dot } from '../../vectors/dense/index.ts';
import { agree } from '../figures/index.ts';
import { FEATURES, type Features, type Scorer } from './parameters.ts';
import type { Meaning, Statement } from './statement.ts';

/** From this cosine up two texts are paraphrases, even if the story's space damps all that they say. */
const PARAPHRASE = { cosine: 0.85, odds: 2 };

/** Of two statements that have been placed. The same in either order. */
export function featuresOf(a: Statement, b: Statement): Features {
  const numbers = Math.log1p(Math.min(numbersIn(a, b), numbersIn(b, a)));
  return likeness(a.meaning as Meaning, b.meaning as Meaning, numbers);
}

/** The log odds that the two say the same. */
export function oddsOf({ weights, bias }: Scorer, features: Features): number {
  let odds = bias;
  for (const name of FEATURES) odds += (weights[name] ?? 0) * (features[name] ?? 0);
  return (features.cosine ?? 0) >= PARAPHRASE.cosine ? Math.max(odds, PARAPHRASE.odds) : odds;
}

export function probabilityOf(odds: number): number {
  return 1 / (1 + Math.exp(-odds));
}

/** How many of one statement's quantities the other gives too. */
function numbersIn(a: Statement, b: Statement): number {
  return a.numbers.filter((one) => isQuantity(one) && b.numbers.some((other) => agree(one, other))).length;
}

/** A cover is how well, on average, the parts of one statement are matched by some part of the other. */
function likeness(a: Meaning, b: Meaning, numbers: number): Features {
  const cosines = a.parts.map((part) => b.parts.map((other) => dot(part, other)));
  const bestOfA = cosines.map((row) => Math.max(...row));
  const bestOfB = b.parts.map((_, column) => Math.max(...cosines.map((row) => row[column] ?? 0)));
  const covers = [bestOfA, bestOfB].map((best) => best.reduce((sum, value) => sum + value) / best.length);
  return {
    numbers,
    cosine: dot(a.raw, b.raw),
    storyCosine: cosines[0]?.[0],
    bestPart: Math.max(...bestOfA),
    lesserCover: Math.min(...covers),
    greaterCover: Math.max(...covers),
  };
}
