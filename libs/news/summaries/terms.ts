import { placesIn } from '../../language/names/index.ts';
import { isStopWord, remembered, stem, words } from '../../language/text/index.ts';
import type { Sentence } from './sentence.ts';

/** What a sentence says, as far as words tell. */
interface Terms {
  /** The stems of its words that are not stop words. */
  stems: ReadonlySet<string>;
  /** Its pairs of neighbouring stems or stop words. */
  pairs: ReadonlySet<string>;
  /** Those of the places that it names, once they have been asked for. */
  countries?: string[];
}

/** Characters. A longer line is a text that has lost its punctuation. */
const READ_FOR_PLACES = 400;

const termsIn = remembered(readTerms);

export const termsOf = ({ text, lang }: Pick<Sentence, 'text' | 'lang'>): Terms => termsIn(text, lang);

export function countriesOf(line: Pick<Sentence, 'text' | 'lang'>): string[] {
  const terms = termsOf(line);
  terms.countries ??= placesIn(line.text.slice(0, READ_FOR_PLACES), line.lang).map(({ country }) => country);
  return terms.countries;
}

function readTerms(text: string, lang: string): Terms {
  const stems = new Set<string>();
  const pairs = new Set<string>();
  let before: string | undefined;
  for (const word of words(text, lang)) {
    const isContent = !isStopWord(word, lang);
    const root = isContent ? stem(word, lang) : word;
    if (isContent) stems.add(root);
    if (before) pairs.add(`${before} ${root}`);
    before = root;
  }
  return { stems, pairs };
}

/** The share of `stems` that `other` has too. */
export function shareIn(stems: ReadonlySet<string>, other: ReadonlySet<string>): number {
  let shared = 0;
  for (const root of stems) if (other.has(root)) shared++;
  return stems.size === 0 ? 1 : shared / stems.size;
}

/** The cosine of two sets of stems. */
export function overlapOf(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  return a.size > 0 && b.size > 0 ? shareIn(a, b) * Math.sqrt(a.size / b.size) : 0;
}
