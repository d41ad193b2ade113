import type { Bag } from './terms.ts';

export function sizeOf<T>(bag: Bag<T>): number {
  let size = 0;
  for (const count of bag.values()) size += count;
  return size;
}

export function united<T>(bags: Iterable<Bag<T>>): Bag<T> {
  const all = new Map<T, number>();
  for (const bag of bags) for (const [term, count] of bag) all.set(term, (all.get(term) ?? 0) + count);
  return all;
}

/**
 * log((documents + 1) / documents that hold the term). The thesis has no "+ 1", and so gives no
 * weight to any word of a story that has one article.
 */
export function inverseFrequency<T>(documents: readonly Bag<T>[]): (term: T) => number {
  const holders = new Map<T, number>();
  for (const document of documents) {
    for (const term of document.keys()) holders.set(term, (holders.get(term) ?? 0) + 1);
  }
  return (term) => Math.log((documents.length + 1) / (holders.get(term) ?? 1));
}
