import { placesIn, soundKeys } from '../../language/names/index.ts';
import { isStopWord, toAscii } from '../../language/text/index.ts';
import { hashOf } from './hash.ts';
import { type Entries, entryOf, FULL_WEIGHT } from './sparse.ts';

/**
 * The sparse views of an article:
 * - `words`: of the title and the start of the text;
 * - `grams`: runs of four letters in ASCII, which see through inflection and between related languages;
 * - `names`: places, and by its sound whatever may be a name;
 * - `numbers`: those of the title.
 */
export const TERM_VIEWS = ['words', 'grams', 'names', 'numbers'] as const;
export type TermView = (typeof TERM_VIEWS)[number];

/** For each view, how often each term occurs, by its hash. */
type TermCounts = Record<TermView, Map<number, number>>;

/** How much of a text is read for words, and how much for the finer views, in characters. */
export const WORDS_REACH = 1200;
const DETAIL_REACH = 300;
const TITLE_WEIGHT = 2;
/** A word's first letters stand for all its forms, in any language. */
const STEM_LENGTH = 6;
const GRAM_LENGTH = 4;

const UNSPACED = String.raw`\p{sc=Hiragana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const SYLLABIC = String.raw`\p{sc=Katakana}ー\p{sc=Hangul}`;
const TOKEN = new RegExp(
  String.raw`(\p{Nd}+)|(\p{sc=Han}+)|([${SYLLABIC}]+)|([${UNSPACED}]+)|` +
    String.raw`(?:(?![\p{sc=Han}${SYLLABIC}${UNSPACED}])[\p{L}\p{M}])+`,
  'gu',
);

export function countTerms(title: string, text: string, lang: string): Record<TermView, Entries> {
  const counts: TermCounts = {
    words: new Map(),
    grams: new Map(),
    names: new Map(),
    numbers: new Map(),
  };
  read(title, lang, counts, true);
  read(text, lang, counts, false);
  const { words, grams, names, numbers } = counts;
  return { words: listed(words), grams: listed(grams), names: listed(names), numbers: listed(numbers) };
}

function listed(counts: Map<number, number>): Entries {
  const entries = new Int32Array(counts.size);
  let at = 0;
  counts.forEach((count, term) => {
    entries[at++] = entryOf(term, Math.min(count, FULL_WEIGHT));
  });
  return entries;
}

function read(passage: string, lang: string, counts: TermCounts, isTitle: boolean): void {
  const add = (view: TermView, term: number) =>
    counts[view].set(term, (counts[view].get(term) ?? 0) + (isTitle ? TITLE_WEIGHT : 1));
  const addWord = (term: number) => add('words', term);
  const detail = passage.slice(0, DETAIL_REACH);
  for (const key of soundKeys(detail, lang)) add('names', hashOf(key));
  for (const { id } of placesIn(detail, lang)) add('names', hashOf(`@${id}`));
  for (const match of passage.slice(0, WORDS_REACH).normalize('NFKC').matchAll(TOKEN)) {
    const [token, number, han, syllabic, unspaced] = match;
    const inDetail = match.index < DETAIL_REACH;
    if (number) {
      const term = hashOf(toAscii(number).replace(/^0+\B/, ''));
      addWord(term);
      if (isTitle) add('numbers', term);
    } else if (han) {
      eachRun(han, 2, addWord);
      // Readings are the same for simplified, traditional and Japanese forms of a character.
      const readings = inDetail ? Array.from(han, toAscii) : [];
      for (let i = 1; i < readings.length; i++) add('grams', hashOf(`${readings[i - 1]}${readings[i]}`));
    } else if (unspaced) {
      if (unspaced.length > 1) eachRun(unspaced, 3, addWord);
    } else {
      const word = token.toLowerCase();
      if (word.length < 2 || isStopWord(word, lang)) continue;
      if (syllabic) eachRun(word, 2, addWord);
      else addWord(hashOf(word, 0, Math.min(word.length, STEM_LENGTH)));
      if (!inDetail) continue;
      const ascii = /^[a-z]+$/.test(word) ? word : toAscii(word);
      eachRun(` ${ascii} `, GRAM_LENGTH, (term) => add('grams', term));
    }
  }
}

/** Visits the hash of each run of so many characters, or of the whole text if it is shorter. */
function eachRun(text: string, length: number, visit: (term: number) => void): void {
  const last = Math.max(0, text.length - length);
  for (let i = 0; i <= last; i++) visit(hashOf(text, i, Math.min(i + length, text.length)));
}
