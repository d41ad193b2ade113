const LETTERS: Record<string, RegExp> = {
  Latn: /^\p{sc=Latin}/u,
  Cyrl: /^\p{sc=Cyrillic}/u,
  Grek: /^\p{sc=Greek}/u,
  Arab: /^\p{sc=Arabic}/u,
  Hebr: /^\p{sc=Hebrew}/u,
  Deva: /^\p{sc=Devanagari}/u,
  Hans: /^\p{sc=Han}/u,
  Hant: /^\p{sc=Han}/u,
  Jpan: /^[\p{sc=Katakana}\p{sc=Hiragana}]/u,
  Kore: /^\p{sc=Hangul}/u,
};

const lettersByLanguage = new Map<string, RegExp | undefined>();

/** The first of the spellings that is in the script of a language. */
export function inScriptOf(lang: string, spellings: readonly string[]): string | undefined {
  if (!lettersByLanguage.has(lang))
    lettersByLanguage.set(lang, LETTERS[new Intl.Locale(lang).maximize().script ?? '']);
  return spellings.find((spelling) => lettersByLanguage.get(lang)?.test(spelling));
}
