import { hashText } from '../../language/text/index.ts';

/** Terms are known by a hash of this many bits, which leaves a byte of a small integer for their weight. */
export const HASH_BITS = 22;

export function hashOf(text: string, start = 0, end = text.length): number {
  return hashText(text, start, end) >>> (32 - HASH_BITS);
}

/** A source of numbers in [0, 1) that is the same on every machine. */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
  };
}
