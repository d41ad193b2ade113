import { dotProducts, unit } from '../../vectors/dense/index.ts';
import type { VectorTable, WordPair } from '../word-vectors/index.ts';

/** Source words, commonest first, each with its translations. All of them have vectors. */
export type Lexicon = ReadonlyMap<string, readonly string[]>;

/** Enough to measure a precision to within about three points. */
const MOST_TEST_WORDS = 1500;
const HELD_OUT_ONE_IN = 5;

/** The pairs whose words both have vectors. Their order makes no difference. */
export function lexiconOf(pairs: readonly WordPair[], source: VectorTable, target: VectorTable): Lexicon {
  const known = new Map<string, Set<string>>();
  for (const [word, translation] of pairs) {
    if (target.has(translation)) known.set(word, (known.get(word) ?? new Set<string>()).add(translation));
  }
  const words = [...source.keys()].filter((word) => known.has(word));
  return new Map(words.map((word) => [word, [...(known.get(word) ?? [])].sort()]));
}

/** Words to test on, spread evenly from common to rare. */
export function heldOutOf(lexicon: Lexicon, oneIn = HELD_OUT_ONE_IN): Lexicon {
  const stride = Math.max(oneIn, Math.ceil(lexicon.size / MOST_TEST_WORDS));
  return new Map([...lexicon].filter((_, at) => (at + 1) % stride === 0));
}

/** Words that both languages spell alike, mostly names and numbers: a test that needs no dictionary. */
export function spelledAlike(source: VectorTable, target: VectorTable): Lexicon {
  const pairs = [...source.keys()].map((word): WordPair => [word, word]);
  return heldOutOf(lexiconOf(pairs, source, target), 1);
}

export function without(lexicon: Lexicon, other: Lexicon): Lexicon {
  return new Map([...lexicon].filter(([word]) => !other.has(word)));
}

/** Test words compared with the whole vocabulary at a time, which bounds the memory. */
const BATCH = 32;

/** The share of test words that have a translation among their 1, 5 and 10 nearest target words. */
export interface Precision {
  at1: number;
  at5: number;
  at10: number;
}

/** Translates each word by the cosine of its aligned vector. `onBatch` may throw to stop the work. */
export async function translationPrecision(
  aligned: VectorTable,
  target: VectorTable,
  test: Lexicon,
  onBatch: (done: number) => void | Promise<void>,
): Promise<Precision> {
  const places = new Map([...target.keys()].map((word, at) => [word, at]));
  const vocabulary = Array.from(target.values(), unit);
  const entries = [...test];
  const ranks: number[] = [];
  while (ranks.length < entries.length) {
    await onBatch(ranks.length);
    const batch = entries.slice(ranks.length, ranks.length + BATCH);
    const queries = batch.map(([word]) => aligned.get(word) as Float32Array);
    for (const [at, cosines] of dotProducts(queries, vocabulary).entries()) {
      const right = (batch[at]?.[1] ?? []).map((word) => places.get(word) as number);
      ranks.push(rankOfBest(cosines, right));
    }
  }
  const within = (nearest: number) => ranks.filter((rank) => rank <= nearest).length / ranks.length;
  return { at1: within(1), at5: within(5), at10: within(10) };
}

/** A tie goes against the right answer, so that a vector of zeros earns nothing. */
function rankOfBest(cosines: Float32Array, right: readonly number[]): number {
  const best = Math.max(...right.map((place) => cosines[place] ?? 0));
  let rank = 1;
  for (let at = 0; at < cosines.length; at++) if ((cosines[at] ?? 0) >= best && !right.includes(at)) rank++;
  return rank;
}
