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
