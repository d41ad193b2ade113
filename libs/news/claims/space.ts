import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { addScaled, dot, dotProducts, unit } from '../../vectors/dense/index.ts';

/** The directions beyond these are hardly damped, and are left as they are. */
const DIRECTIONS = 32;
/** A direction is damped once it holds more than this share of the texts, or in a small story this many. */
const TOLERATED = { share: 0.03, texts: 2.5 };

/** The texts that a story's space is fitted on. */
export interface Sample<T> {
  texts: readonly T[];
  /** How many of them would state one fact, if every article did. */
  repeats: number;
}

/** Maps an encoder's vector to a unit vector. */
type Space = (vector: Float32Array) => Float32Array;

/** What a story's sample says of any text. */
export interface StorySpace {
  whiten: Space;
  mean: Float32Array;
  texts: ReadonlySet<string>;
}

/**
 * All the sentences of a story are about one thing, and so all look alike. This whitens a sample of them: it
 * damps what many have in common, so that a cosine measures what two say beyond the story's subject. A fact
 * that every article reports is common too, so beyond the first direction that many repeats are tolerated.
 */
export function spaceOf({ texts: sample, repeats }: Sample<Float32Array>): Space {
  if (sample.length === 0) return unit;
  const gram = new Matrix(dotProducts(sample, sample).map((row) => Array.from(row)));
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(gram, { assumeSymmetric: true });
  const least = Math.max(TOLERATED.texts, TOLERATED.share * sample.length);
  const damped = [...realEigenvalues.entries()].slice(-DIRECTIONS).map(([column, weight]) => {
    const tolerated = column === sample.length - 1 ? least : Math.max(least, repeats);
    return {
      direction: combine(sample, eigenvectorMatrix.getColumn(column)),
      removed: 1 - Math.sqrt(tolerated / (tolerated + Math.max(0, weight))),
    };
  });
  return (vector) => {
    const placed = vector.slice();
    for (const { direction, removed } of damped)
      addScaled(placed, direction, -removed * dot(vector, direction));
    return unit(placed);
  };
}

function combine(vectors: readonly Float32Array[], weights: readonly number[]): Float32Array {
  const sum = new Float32Array(vectors[0]?.length ?? 0);
  for (const [index, vector] of vectors.entries()) addScaled(sum, vector, weights[index] ?? 0);
  return unit(sum);
}

/** At most `count` of the items, spread evenly. */
export function spread<T>(items: readonly T[], count: number): T[] {
  const step = Math.max(1, items.length / count);
  return Array.from({ length: Math.min(count, items.length) }, (_, at) => items[Math.floor(at * step)] as T);
}
