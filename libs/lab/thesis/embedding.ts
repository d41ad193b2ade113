import { addScaled, dot, unit } from '../../vectors/dense/index.ts';
import { sizeOf } from './frequencies.ts';
import type { Bag, Word } from './terms.ts';

/** Averages of word vectors share one strong direction, which power iteration finds in a few rounds. */
const POWER_ROUNDS = 50;

/** For each sentence, the average of its word vectors times their weights. */
export function weightedAverages(bags: readonly Bag<Word>[], weighted: readonly Bag<Word>[]): Float32Array[] {
  const [anyWord] = bags.find((bag) => bag.size > 0)?.keys() ?? [];
  return bags.map((bag, at) => {
    const sum = new Float32Array(anyWord?.vector.length ?? 0);
    const size = sizeOf(bag);
    for (const [{ vector }, weight] of weighted[at] ?? []) addScaled(sum, vector, weight / size);
    return sum;
  });
}

function firstSingularVector(vectors: readonly Float32Array[]): Float32Array {
  let direction = unit(vectors.reduce((a, b) => (dot(b, b) > dot(a, a) ? b : a), new Float32Array(0)));
  for (let round = 0; round < POWER_ROUNDS; round++) {
    const next = new Float32Array(direction.length);
    for (const vector of vectors) addScaled(next, vector, dot(vector, direction));
    direction = unit(next);
  }
  return direction;
}

/** The second half of SIF: takes from each vector its projection on the first singular vector of all. */
export function withoutCommonDirection(vectors: readonly Float32Array[]): Float32Array[] {
  const common = firstSingularVector(vectors);
  return vectors.map((vector) => addScaled(vector.slice(), common, -dot(vector, common)));
}
