import { createRequire } from 'node:module';

interface Snowball {
  newStemmer(algorithm: string): { stem(word: string): string };
}

const ALGORITHMS = new Map(
  Object.entries({
    ar: 'arabic',
    ca: 'catalan',
    cs: 'czech',
    da: 'danish',
    de: 'german',
    en: 'english',
    es: 'spanish',
    eu: 'basque',
    fi: 'finnish',
    fr: 'french',
    ga: 'irish',
    hu: 'hungarian',
    hy: 'armenian',
    it: 'italian',
    nb: 'norwegian',
    nl: 'dutch',
    no: 'norwegian',
    pt: 'portuguese',
    ro: 'romanian',
    ru: 'russian',
    sl: 'slovene',
    sv: 'swedish',
    ta: 'tamil',
    tr: 'turkish',
  }),
);

/** The languages that have a stemmer. */
export const STEMMED: readonly string[] = [...ALGORITHMS.keys()];

/** Without a stemmer, words that begin alike for this long are mostly forms of one word. */
const PREFIX_LENGTH = 6;
/** Stemming costs a hundred times a look-up, and this many words cover nearly all of a language's news. */
const REMEMBERED_WORDS = 30_000;

const stemmers = new Map<string, (word: string) => string>();

function openStemmer(algorithm: string): (word: string) => string {
  // Required when first needed: it is nearly a megabyte of code.
  const snowball: Snowball = createRequire(import.meta.url)('snowball-stemmers');
  const stemmer = snowball.newStemmer(algorithm);
  const known = new Map<string, string>();
  return (word) => {
    let found = known.get(word);
    if (found === undefined) {
      if (known.size >= REMEMBERED_WORDS) known.clear();
      found = stemmer.stem(word) || word;
      known.set(word, found);
    }
    return found;
  };
}

/** The Snowball stem of a lower-case word; in a language without one, its start. Numbers stay whole. */
export function stem(word: string, lang: string): string {
  if (/^\p{N}/u.test(word)) return word;
  const algorithm = ALGORITHMS.get(lang);
  if (!algorithm) return word.length > PREFIX_LENGTH ? [...word].slice(0, PREFIX_LENGTH).join('') : word;
  let stemmer = stemmers.get(algorithm);
  if (!stemmer) {
    stemmer = openStemmer(algorithm);
    stemmers.set(algorithm, stemmer);
  }
  return stemmer(word);
}
