import { isStopWord, stem, words } from '../../language/text/index.ts';
import type { Sentence } from '../../news/summaries/index.ts';
import { tally } from '../../platform/collections/index.ts';

/** A vector for each lower-case word of a language, where there is one. All languages share one space. */
export type WordVectors = (words: readonly string[], lang: string) => Promise<(Float32Array | undefined)[]>;

/** The forms of a word that share a stem, in one language. */
interface Term {
  lang: string;
  stem: string;
  /** How often the story uses each form. */
  forms: Map<string, number>;
}

/** How often a sentence holds each of its terms. */
export type Bag<T = Term> = ReadonlyMap<T, number>;

/** A longer "sentence" is a list or a text without stops, and moving its words would take cubic time. */
const MOST_WORDS = 100;

/** The thesis's preprocessing: lower case, no punctuation, no stop words, stems. */
export function bagsOfTerms(sentences: readonly Pick<Sentence, 'text' | 'lang'>[]): Bag[] {
  const terms = new Map<string, Term>();
  return sentences.map(({ text, lang }) => {
    const bag = new Map<Term, number>();
    const content = words(text, lang).filter((word) => !isStopWord(word, lang));
    for (const word of content.slice(0, MOST_WORDS)) {
      const root = stem(word, lang);
      const key = `${lang} ${root}`;
      const term = terms.get(key) ?? { lang, stem: root, forms: new Map<string, number>() };
      terms.set(key, term);
      term.forms.set(word, (term.forms.get(word) ?? 0) + 1);
      bag.set(term, (bag.get(term) ?? 0) + 1);
    }
    return bag;
  });
}

/** Stems such as "argu" are in few vocabularies, so the forms come first, the commonest in front. */
function spellings(term: Term): string[] {
  const forms = [...term.forms].sort((a, b) => b[1] - a[1]).map(([form]) => form);
  return [...forms, term.stem];
}

/** A term with the vector of its first spelling that has one. */
export interface Word {
  vector: Float32Array;
}

/** The same bags with a vector for each term. Terms that have none are left out. */
export async function bagsOfWords(bags: readonly Bag[], wordVectors: WordVectors): Promise<Bag<Word>[]> {
  const terms = [...new Set(bags.flatMap((bag) => [...bag.keys()]))];
  const found = new Map<Term, Word>();
  for (const lang of new Set(terms.map((term) => term.lang))) {
    let open = terms.filter((term) => term.lang === lang).map((term) => ({ term, left: spellings(term) }));
    while (open.length > 0) {
      const vectors = await wordVectors(
        open.map(({ left }) => left.shift() ?? ''),
        lang,
      );
      for (const [at, { term }] of open.entries()) {
        const vector = vectors[at];
        if (vector) found.set(term, { vector });
      }
      open = open.filter(({ term, left }) => !found.has(term) && left.length > 0);
    }
  }
  return bags.map((bag) => {
    const known = new Map<Word, number>();
    for (const [term, count] of bag) {
      const word = found.get(term);
      if (word) known.set(word, count);
    }
    return known;
  });
}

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
  const holders = tally(documents.flatMap((document) => [...document.keys()]));
  return (term) => Math.log((documents.length + 1) / (holders.get(term) ?? 1));
}
