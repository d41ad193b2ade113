/** Scripts that put no space between words. A run of their letters is a clause, so each letter counts alone. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const WORD_PART = String.raw`[\p{L}\p{M}\p{N}]`;
const TOKEN = new RegExp(`(?=${WORD_PART})[${UNSPACED}]\\p{M}*|(?:(?![${UNSPACED}])${WORD_PART})+`, 'gu');

/** Runs of letters, marks and numbers, in lower case. The original scorer keeps ASCII alone. */
export function rougeTokens(text: string): string[] {
  return text.normalize('NFC').toLowerCase().match(TOKEN) ?? [];
}
