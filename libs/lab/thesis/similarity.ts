import { dotProducts, unit } from '../../vectors/dense/index.ts';
import { type Bag, sizeOf, type Word } from './terms.ts';
import { Transport } from './transport.ts';

/** How alike each two sentences are: a square, symmetric table. */
export type Similarities = readonly Float32Array[];

/** Builds the table from each sentence's likeness to those before it. A row takes turns with other work. */
export async function tabulate<T>(
  items: readonly T[],
  likeEarlier: (item: T, earlier: readonly T[]) => ArrayLike<number>,
): Promise<Similarities> {
  const rows: Float32Array[] = [];
  for (const [at, item] of items.entries()) {
    const row = new Float32Array(items.length);
    row.set(likeEarlier(item, items.slice(0, at)));
    for (const [before, other] of rows.entries()) other[at] = row[before] ?? 0;
    rows.push(row);
    await new Promise((resume) => setImmediate(resume));
  }
  return rows;
}

export function cosineSimilarities(vectors: readonly Float32Array[]): Promise<Similarities> {
  return tabulate(vectors.map(unit), (vector, earlier) => dotProducts([vector], earlier)[0] ?? []);
}

/**
 * Whole numbers keep the transport exact. The heaviest word of a sentence has this many grains, a number that
 * any count up to 12 divides.
 */
const GRAINS = 55_440;

function inGrains(bag: Bag<Word>): Bag<Word> {
  const heaviest = Math.max(...bag.values());
  return new Map([...bag].map(([word, weight]) => [word, Math.round((GRAINS * weight) / heaviest)]));
}

/** A word's cosine with itself misses 1 by rounding, and the square root would make much of that. */
const SAME_WORD = 1 - 1e-6;

const distanceAt = (cosine: number) => (cosine > SAME_WORD ? 0 : Math.sqrt(2 - 2 * cosine));

/**
 * 1 / (1 + Word Mover's Distance), with word vectors at unit length. A sentence with no words is like
 * no other.
 */
export function moverSimilarities(bags: readonly Bag<Word>[]): Promise<Similarities> {
  // Words are numbered as they first appear, so a sentence is compared with a prefix of the vocabulary.
  const numbers = new Map<Word, number>();
  const vocabulary: Float32Array[] = [];
  const numberOf = (word: Word) => {
    if (!numbers.has(word)) numbers.set(word, vocabulary.push(unit(word.vector)) - 1);
    return numbers.get(word) ?? 0;
  };
  const piles = bags.map(inGrains).map((bag) => ({
    wordsBefore: vocabulary.length,
    words: [...bag.keys()].map(numberOf),
    vectors: [...bag.keys()].map(({ vector }) => unit(vector)),
    counts: [...bag.values()],
    size: sizeOf(bag),
  }));

  const transport = new Transport(piles.reduce((most, { words }) => Math.max(most, words.length), 0));
  const { costs } = transport;
  return tabulate(piles, (from, earlier) => {
    const cosines = dotProducts(from.vectors, vocabulary.slice(0, from.wordsBefore));
    return earlier.map((to) => {
      if (from.size === 0 || to.size === 0) return 0;
      let route = 0;
      for (const row of cosines) {
        for (const word of to.words) costs[route++] = distanceAt(row[word] ?? 0);
      }
      // Each side's counts times the other's size: equal masses, in whole numbers.
      const supply = from.counts.map((count) => count * to.size);
      const demand = to.counts.map((count) => count * from.size);
      return 1 / (1 + transport.leastCost(supply, demand) / (from.size * to.size));
    });
  });
}
