import { placesIn } from '../../language/names/index.ts';
import { STEMMED, stem, words } from '../../language/text/index.ts';
import { languagesOfScript } from './places.ts';

/** In these scripts a dictionary may cut a name anywhere, so each character is a term and a word is a phrase. */
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
/** So few characters are one word, whatever a dictionary makes of them. */
const SHORT_UNSPACED = new RegExp(`^${UNSPACED.source}{2,3}$`, 'u');
/** Accents, and the vowel points and elongation of Hebrew and Arabic, which people do not type. */
const UNTYPED = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|\u0670|\u0640/g;
/** Where SQLite's `ascii` tokenizer parts two terms. With the same terms, the index and memory agree. */
const BETWEEN_TERMS = /[^a-z0-9\u0080-\uffff]+/;
/** A shorter word begins too many others. Korean words are short, and take particles. */
const MAY_BE_A_START = /^\p{L}{4}|^\p{sc=Hangul}{2}/u;

const CAPITALS = /(?<![\p{Lu}\p{Ll}])\p{Lu}{2,3}(?=s?(?![\p{Lu}\p{Ll}\p{N}]))/gu;

/** No phrase goes across this term. */
export const GAP = '¶';

/** Terms that must follow each other, with spaces between. The last may be only the start of a term. */
export interface Form {
  terms: string;
  isStart?: boolean;
}

function spell(word: string): string[] {
  if (UNSPACED.test(word)) return [...word];
  const plain = word.normalize('NFD').replace(UNTYPED, '').normalize('NFC');
  return plain.replace(/ı/g, 'i').replace(/ß/g, 'ss').split(BETWEEN_TERMS).filter(Boolean);
}

const wordsIn = (text: string, lang: string) => words(text.normalize('NFKC'), lang);

/** Each is marked with its stemmer, since one language's stem is another's word. */
function stemsOf(found: readonly string[], lang: string): string[] {
  const mark = `·${STEMMED.includes(lang) ? lang : ''}·`;
  return found.flatMap((word) => spell(stem(word, lang))).map((term) => mark + term);
}

export function hasWord(text: string): boolean {
  return wordsIn(text, 'en').some((word) => spell(word).length > 0);
}

/** The term of a place that a text names, which is the same in every language. */
export function placeTerm(id: string): string {
  return `§${id.toLowerCase().split(BETWEEN_TERMS).join('§')}`;
}

/** The term of two or three letters that a text has in capitals. */
export function capitalsTerm(letters: string): string {
  return `↑${letters.normalize('NFKC').toLowerCase()}`;
}

/** What is searched of a text: its words in order, their stems in order, the places that it names, and its initials. */
export function termsOf(text: string, lang: string): string {
  const found = wordsIn(text, lang);
  const spaced = found.map((word) => (UNSPACED.test(word) ? GAP : word));
  const stems = spaced.flatMap((word, at) =>
    word !== GAP ? stemsOf([word], lang) : spaced[at - 1] === GAP ? [] : GAP,
  );
  const places = new Set(placesIn(text, lang).map(({ id }) => placeTerm(id)));
  const initials = new Set(text.normalize('NFKC').match(CAPITALS)?.map(capitalsTerm));
  return [...found.flatMap(spell), ...stems, ...places, ...initials, GAP].join(' ');
}

/** The words of what was typed between two spaces. */
export function typedWords(run: string, reader: string): string[] {
  const found = SHORT_UNSPACED.test(run) ? [run.normalize('NFKC')] : wordsIn(run, reader);
  return found.filter((word) => spell(word).length > 0);
}

function distinct(phrases: readonly string[][]): Form[] {
  return [...new Set(phrases.map((terms) => terms.join(' ')))].filter(Boolean).map((terms) => ({ terms }));
}

/** These very words, in this order. */
export function phraseForms(text: string, lang: string): Form[] {
  return distinct([wordsIn(text, lang).flatMap(spell)]);
}

/** These words in this order, however the language of a text inflects them. */
export function keywordForms(text: string): Form[] {
  if (UNSPACED.test(text)) return phraseForms(text, 'en');
  return distinct([
    ...['en', 'tr'].map((lang) => wordsIn(text, lang).flatMap(spell)),
    ...[...STEMMED, ''].map((lang) => stemsOf(wordsIn(text, lang), lang)),
  ]);
}

/**
 * A bare word, as the readers' languages inflect it and as the start of a longer one. A name in Latin script is
 * neither: "Mali" is not "malice", nor "Boeing" "BoE".
 */
export function wordForms(word: string, readers: readonly string[], isName: boolean): Form[] {
  const terms = spell(word).join(' ');
  if (UNSPACED.test(word)) return [{ terms }];
  const languages = [...(isName ? [] : readers), ...(languagesOfScript(word) ?? [])];
  const others = distinct([
    // "COP29" is also written "COP 29".
    word.split(/(?<=\p{L})(?=\p{N})/u).flatMap(spell),
    ...languages
      .filter((lang) => STEMMED.includes(lang))
      .flatMap((lang) => [stemsOf([word], lang), isName ? [] : spell(stem(word, lang))]),
  ]);
  const isStart = MAY_BE_A_START.test(terms) && !(isName && /^\p{sc=Latin}/u.test(word));
  return [{ terms, isStart }, ...others.filter((form) => form.terms !== terms)];
}
