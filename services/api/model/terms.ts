import { isStopWord, stem, words } from '../../../libs/language/text/index.ts';

/** In these scripts a dictionary may cut a name anywhere, so each character is a term and a word is a phrase. */
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
/** So few characters are one word, whatever a dictionary makes of them. */
const SHORT_UNSPACED = new RegExp(`^${UNSPACED.source}{2,3}$`, 'u');
/** Accents, and the vowel points and elongation of Hebrew and Arabic, which people do not type. */
const UNTYPED = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|\u0670|\u0640/g;
const QUOTED = /["“”„«»]([^"“”„«»]+)["“”«»]/g;
/** A shorter word begins too many others. Korean words are short, and take particles. */
const MAY_BE_A_START = /^\p{L}{4}|^\p{sc=Hangul}{2}/u;
/** A query is too short to tell its language by more than its script. */
const SCRIPTS: [script: RegExp, lang: string][] = [
  [/\p{sc=Arabic}/u, 'ar'],
  [/\p{sc=Cyrillic}/u, 'ru'],
];

function spell(word: string): string {
  if (UNSPACED.test(word)) return [...word].join(' ');
  return word.normalize('NFD').replace(UNTYPED, '').normalize('NFC').replace(/ı/g, 'i').replace(/ß/g, 'ss');
}

const wordsIn = (text: string, lang: string) => words(text.normalize('NFKC'), lang);

/** What the index holds of a text: its words in order, for phrases, and then their stems. */
export function termsOf(text: string, lang: string): string {
  const found = wordsIn(text, lang);
  const stems = found.flatMap((word) => {
    const root = UNSPACED.test(word) ? word : stem(word, lang);
    return root === word ? [] : root;
  });
  return [...found, ...stems].map(spell).join(' ');
}

export interface WordQuery {
  /** In FTS5's syntax. Undefined if the text has no word. */
  match: string | undefined;
  /** It quotes words, so nothing that lacks them will do. */
  isExact: boolean;
}

/** Asks for every word of the text. Only letters and digits reach the query, so none is read as an operator. */
export function wordQuery(text: string, readers: readonly string[]): WordQuery {
  const [reader = 'en'] = readers;
  const phrases = [...text.matchAll(QUOTED)].flatMap(([, quoted = '']) => {
    const phrase = wordsIn(quoted, reader).map(spell).join(' ');
    return phrase ? `"${phrase}"` : [];
  });
  const typed = text.normalize('NFKC').replace(QUOTED, ' ').split(/\s+/);
  const loose = typed.flatMap((run) => (SHORT_UNSPACED.test(run) ? run : wordsIn(run, reader)));
  const telling = loose.filter((word) => !isStopWord(word, reader));
  const wanted = [
    ...phrases,
    ...(telling.length > 0 ? telling : loose).map((word) => formsOf(word, readers)),
  ];
  return { match: wanted.join(' AND ') || undefined, isExact: phrases.length > 0 };
}

function formsOf(word: string, readers: readonly string[]): string {
  if (UNSPACED.test(word)) return `"${spell(word)}"`;
  const languages = [...readers, ...SCRIPTS.flatMap(([script, lang]) => (script.test(word) ? lang : []))];
  const forms = new Set(languages.map((lang) => `"${spell(stem(word, lang))}"`));
  forms.add(`"${spell(word)}"${MAY_BE_A_START.test(word) ? '*' : ''}`);
  return `(${[...forms].join(' OR ')})`;
}
