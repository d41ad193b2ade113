import { isStopWord, stem, words } from '../text/index.ts';
import type { Sentence } from './method.ts';

/** What a sentence says, as far as words tell. */
export interface Terms {
  /** The stems of its words that are not stop words. */
  stems: ReadonlySet<string>;
  /** Its pairs of neighbouring stems, each with how many of the two are not stop words. */
  pairs: ReadonlyMap<string, number>;
}

/** A growing story is read again at each revision; this holds the samples of a few such stories. */
const REMEMBERED_SENTENCES = 2000;
const remembered = new Map<string, Terms>();

export function termsOf({ text, lang }: Pick<Sentence, 'text' | 'lang'>): Terms {
  const key = `${lang} ${text}`;
  let terms = remembered.get(key);
  if (!terms) {
    if (remembered.size >= REMEMBERED_SENTENCES) remembered.clear();
    terms = readTerms(text, lang);
    remembered.set(key, terms);
  }
  return terms;
}

function readTerms(text: string, lang: string): Terms {
  const stems = new Set<string>();
  const pairs = new Map<string, number>();
  let before: { root: string; content: number } | undefined;
  for (const word of words(text, lang)) {
    const content = isStopWord(word, lang) ? 0 : 1;
    const root = content ? stem(word, lang) : word;
    if (content) stems.add(root);
    if (before) pairs.set(`${before.root} ${root}`, before.content + content);
    before = { root, content };
  }
  return { stems, pairs };
}

/** The share of `stems` that `other` has too. */
export function shareIn(stems: ReadonlySet<string>, other: ReadonlySet<string>): number {
  let shared = 0;
  for (const root of stems) if (other.has(root)) shared++;
  return stems.size === 0 ? 1 : shared / stems.size;
}

export function cosine(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += (a[i] as number) * (b[i] as number);
  return sum;
}
