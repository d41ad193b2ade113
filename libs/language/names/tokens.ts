/** A word, or a run of Chinese characters or of katakana, and where it stands. */
export interface Token {
  text: string;
  start: number;
  end: number;
  kind: 'han' | 'katakana' | 'word';
}

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Katakana}ー\p{sc=Hiragana}`;
const LETTER = String.raw`(?:(?![${UNSPACED}\p{sc=Hangul}\p{sc=Hebrew}])[\p{L}\p{M}\u200c])`;
/** "U.S." is one word, and so is a Hebrew one with a quotation mark inside. */
const TOKEN = new RegExp(
  String.raw`(\p{sc=Han}+)|([\p{sc=Katakana}ー]+)|\p{sc=Hangul}+|[א-ת](?:[א-ת\p{M}'׳]|["״](?=[א-ת](?![א-ת]{2})))*|` +
    String.raw`(?:\p{Lu}\.){2,4}|${LETTER}+`,
  'gu',
);

export function tokensIn(text: string): Token[] {
  return Array.from(text.matchAll(TOKEN), ({ 0: token, 1: han, 2: katakana, index }) => ({
    text: token.replaceAll('.', ''),
    start: index,
    end: index + token.length,
    kind: han ? 'han' : katakana ? 'katakana' : 'word',
  }));
}

/** Whether only a space, a hyphen or the like parts two tokens, so that they may be one name. */
export function adjoin(text: string, first: Token, second: Token): boolean {
  return (
    second.start - first.end <= 2 && /^(\. |[\s\-‑־'’・·＝=])?$/.test(text.slice(first.end, second.start))
  );
}
