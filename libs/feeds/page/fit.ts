import type { Article } from '../../events/index.ts';
import { primaryTag } from '../../languages/index.ts';
import { isStopWord, words } from '../../text/index.ts';

/** How much is read of the feed's text and of the page's, in characters. Further on, words recur by chance. */
const TEASER_REACH = 400;
const PAGE_REACH = 4000;
/** The share of a headline's or a teaser's words that its page must have. */
const LEAST_SHARE = 0.4;

/** Where a character is a syllable or more, two of them say as much as a word's first five letters. */
const SYLLABIC = /[\p{sc=Han}\p{sc=Hangul}]/u;
/** Scripts that leave vowels out, or write them as marks. */
const DENSE = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Ethiopic}\p{sc=Katakana}]/u;
/** Articles and prepositions that Arabic and Hebrew join to a word. */
const JOINED = /^(?:[وفبك]?ال|لل|[ובלמש]?ה)(?=...)/u;

/** One spelling for what writers spell in several ways: without accents, vowel points and widths. */
const folded = (text: string) =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{sc=Inherited}\u0591-\u05c7\u0640]/gu, '')
    .replaceAll('ı', 'i')
    .normalize('NFC');

/** The starts of a text's telling words. They are sought within the page's words, which may be compounds. */
function cluesOf(text: string, lang: string): string[] {
  const clues = words(text, lang)
    .filter((word) => !isStopWord(word, lang) && !isStopWord(word, 'en') && !/^\p{sc=Hiragana}+$/u.test(word))
    .flatMap((word) => {
      const [least, most] = SYLLABIC.test(word) ? [2, 2] : DENSE.test(word) ? [3, 4] : [4, 5];
      const letters = [...folded(word).replace(JOINED, '')];
      return letters.length < least ? [] : letters.slice(0, most).join('');
    });
  return [...new Set(clues)];
}

/**
 * Whether a page's text is about what its feed's item says. A network's sign-in page, a consent wall or the
 * next issue of a bulletin is not, whatever its title. In doubt it is not: the feed's own text is never wrong.
 */
export function fitsItem(page: string, { title = '', text = '', provenance }: Article): boolean {
  const lang = primaryTag(provenance?.feedLang) ?? 'und';
  const opening = folded(page.slice(0, PAGE_REACH));
  return [title, text].some((said) => {
    const clues = cluesOf(said.slice(0, TEASER_REACH), lang);
    const found = clues.filter((clue) => opening.includes(clue)).length;
    return found >= Math.max(Math.min(2, clues.length), 1, LEAST_SHARE * clues.length);
  });
}
