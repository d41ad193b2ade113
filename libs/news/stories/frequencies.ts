import { HASH_BITS, hashOf } from './hash.ts';
import type { Sketch } from './sketch.ts';
import { type Entries, entryOf, FULL_WEIGHT, keyOf, weightOf } from './sparse.ts';
import { TERM_VIEWS, type TermView } from './terms.ts';

/** As if each language had begun with this many articles that share no term, so that the first count too. */
const PRIOR_ARTICLES = 30;

/** How many recent sketches of open stories hold each term, by language. It is learned from nothing else. */
export class Frequencies {
  readonly #terms = new Int32Array(2 ** HASH_BITS);
  readonly #articles = new Map<string, number>();
  readonly #sentences = new Map<number, number>();

  /** Counts a sketch in, or with -1 out again. */
  count({ lang, terms, sentences }: Sketch, change: 1 | -1): void {
    tally(this.#articles, lang, change);
    for (const sentence of sentences) tally(this.#sentences, sentence, change);
    for (const view of TERM_VIEWS) {
      const salt = hashOf(view + lang);
      for (const entry of terms[view]) (this.#terms[keyOf(entry) ^ salt] as number) += change;
    }
  }

  hasSentence(sentence: number): boolean {
    return this.#sentences.has(sentence);
  }

  /** TF-IDF, by the frequencies of this moment. */
  weigh(counts: Entries, view: TermView, lang: string): Entries {
    const salt = hashOf(view + lang);
    const articles = (this.#articles.get(lang) ?? 0) + PRIOR_ARTICLES;
    const weights: number[] = [];
    let squares = 0;
    for (const entry of counts) {
      const holders = this.#terms[keyOf(entry) ^ salt] as number;
      const weight = Math.sqrt(weightOf(entry)) * Math.log(1 + articles / (1 + holders));
      weights.push(weight);
      squares += weight * weight;
    }
    // The weight leads while they are sorted, which spares a comparison function.
    const scale = FULL_WEIGHT / Math.sqrt(squares);
    const terms = counts.map(
      (entry, i) => (Math.round((weights[i] as number) * scale) << HASH_BITS) | keyOf(entry),
    );
    terms.sort().reverse();
    for (let i = 0; i < terms.length; i++) {
      terms[i] = entryOf((terms[i] as number) & (2 ** HASH_BITS - 1), (terms[i] as number) >>> HASH_BITS);
    }
    return terms;
  }
}

function tally<Key>(counts: Map<Key, number>, key: Key, change: number): void {
  const count = (counts.get(key) ?? 0) + change;
  if (count > 0) counts.set(key, count);
  else counts.delete(key);
}
