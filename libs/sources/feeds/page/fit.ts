import type { Article } from '../../../events/index.ts';
import { primaryTag } from '../../../language/tags/index.ts';
import { isStopWord, words } from '../../../language/text/index.ts';

/** How much is read of the feed's text and of the page's, in characters. Further on, words recur by chance. */
const TEASER_REACH = 400;
const PAGE_REACH = 4000;
/** The share of a headline's or a teaser's words that its page must have. Under the same title, half will do. */
const LEAST_SHARE = 0.4;
/** How many of them it must have. Any page has two by chance, so one whose title has none of them needs more. */
const FEWEST = { usually: 2, underOtherTitle: 4 };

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
 * Whether a page's text is about what its feed's item says. A network's sign-in page or the next issue of a bulletin
 * is not, nor is a consent wall under the article's title. In doubt it is not: the feed's own text is never wrong.
 */
export function fitsItem(page: Pick<Article, 'title' | 'text'>, item: Article): boolean {
  const lang = primaryTag(item.provenance?.feedLang) ?? 'und';
  const cluesIn = (said = '') => cluesOf(said.slice(0, TEASER_REACH), lang);
  const [headline, teaser] = [cluesIn(item.title), cluesIn(item.text)];
  const readAs = (text = '') => folded(text.slice(0, PAGE_REACH));
  const [title, opening] = [readAs(page.title), readAs(page.text)];
  const all = [...new Set([...headline, ...teaser])];
  const found = (text: string, clues: string[]) => clues.filter((clue) => text.includes(clue)).length;
  if (title !== '' && found(title, all) === 0 && found(opening, all) < FEWEST.underOtherTitle) return false;
  const has = (text: string, clues: string[], share: number) =>
    found(text, clues) >= Math.max(Math.min(FEWEST.usually, clues.length), 1, share * clues.length);
  return (
    has(opening, headline, LEAST_SHARE) ||
    has(opening, teaser, LEAST_SHARE) ||
    (has(title, headline, LEAST_SHARE) && has(opening, all, LEAST_SHARE / 2))
  );
}
