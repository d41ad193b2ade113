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

/** Places and names are read from one text in a row. */
let latest = { text: '', tokens: [] as Token[] };

export function tokensIn(text: string): Token[] {
  if (latest.text !== text) latest = { text, tokens: findTokens(text) };
  return [...latest.tokens];
}

function findTokens(text: string): Token[] {
  const tokens: Token[] = [];
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const { 0: token, 1: han, 2: katakana, index } = match;
    tokens.push({
      text: token.endsWith('.') ? token.replaceAll('.', '') : token,
      start: index,
      end: index + token.length,
      kind: han ? 'han' : katakana ? 'katakana' : 'word',
    });
  }
  return tokens;
}

/** Whether only a space, a hyphen or the like parts two tokens, so that they may be one name. */
export function adjoin(text: string, first: Token, second: Token): boolean {
  return (
    second.start - first.end <= 2 && /^(\. |[\s\-‑־'’・·＝=])?$/.test(text.slice(first.end, second.start))
  );
}
