import { unit } from '../dense/index.ts';
import { hashText, isStopWord, toAscii, words } from '../text/index.ts';
import type { Wording } from './article.ts';

const WIDTH = 256;
const GRAM = 4;

export function hashOf(text: string): number {
  return hashText(text) >>> 8;
}

/**
 * A unit vector of a text's letter 4-grams, in ASCII, so that names and cognates meet across scripts. It stands
 * in for the encoder's where there is no model.
 */
export function spellingOf({ text, lang }: Wording): Float32Array {
  const vector = new Float32Array(WIDTH);
  for (const word of new Set(words(text, lang))) {
    if (isStopWord(word, lang)) continue;
    const letters = ` ${toAscii(word)} `;
    for (let at = 0; at + GRAM <= letters.length; at++) {
      const hash = hashOf(letters.slice(at, at + GRAM));
      vector[hash % WIDTH] = (vector[hash % WIDTH] ?? 0) + (hash & WIDTH ? 1 : -1);
    }
  }
  return unit(vector);
}
