/** A sparse vector in whole numbers. An entry is a key, such as a term's hash, then a byte for its weight. */
export type Entries = Int32Array;

export const FULL_WEIGHT = 255;
export const entryOf = (key: number, weight: number): number => (key << 8) | weight;
export const keyOf = (entry: number): number => entry >>> 8;
export const weightOf = (entry: number): number => entry & FULL_WEIGHT;

/** Small enough to stay in the processor's cache, and large enough that two terms rarely share a place. */
const MASK = 2 ** 17 - 1;

/** A sum of sparse vectors laid out by term, so that a dot product with it takes one look-up for each term. */
class SparseSum {
  readonly #sum = new Uint16Array(MASK + 1);

  /** Runs an action while it holds the sum of these vectors, of which there are at most 256. */
  holding<T>(vectors: readonly Entries[], action: () => T): T {
    const sum = this.#sum;
    for (const terms of vectors) {
      for (let i = 0; i < terms.length; i++) {
        (sum[keyOf(terms[i] as number) & MASK] as number) += weightOf(terms[i] as number);
      }
    }
    try {
      return action();
    } finally {
      for (const terms of vectors) {
        for (let i = 0; i < terms.length; i++) sum[keyOf(terms[i] as number) & MASK] = 0;
      }
    }
  }

  dot(terms: Entries): number {
    const sum = this.#sum;
    let product = 0;
    for (let i = 0; i < terms.length; i++) {
      product += (sum[keyOf(terms[i] as number) & MASK] as number) * weightOf(terms[i] as number);
    }
    return product / FULL_WEIGHT ** 2;
  }
}

export const sparseSum = new SparseSum();
