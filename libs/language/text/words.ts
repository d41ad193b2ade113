const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const HAS_UNSPACED = new RegExp(`[${UNSPACED}]`, 'u');
/** The segmenter's time is quadratic in the length of its input, so it gets short runs. */
const UNSPACED_RUN = new RegExp(`([${UNSPACED}]{1,200})`, 'u');
const WORD = /(?<!\p{Nd})\p{Nd}+(?:[.,٫٬]\p{Nd}+)+|[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu;

// ICU picks its dictionary by script, so one segmenter serves every language.
const segmenter = new Intl.Segmenter('en', { granularity: 'word' });

/** The words and numbers of a text, in lower case. An apostrophe or a hyphen parts two words. */
export function words(text: string, lang: string): string[] {
  const lower = lang === 'tr' || lang === 'az' ? text.toLocaleLowerCase(lang) : text.toLowerCase();
  if (!HAS_UNSPACED.test(lower)) return lower.match(WORD) ?? [];
  const found: string[] = [];
  for (const [index, run] of lower.split(UNSPACED_RUN).entries()) {
    if (index % 2 === 0) for (const word of run.match(WORD) ?? []) found.push(word);
    else for (const { segment, isWordLike } of segmenter.segment(run)) if (isWordLike) found.push(segment);
  }
  return found;
}

/** Length for a word limit: what spaces set apart, or dictionary words in scripts that have no spaces. */
export function countWords(text: string, lang: string): number {
  const spaced = text.match(/\S+/g) ?? [];
  if (!HAS_UNSPACED.test(text)) return spaced.length;
  return spaced.reduce((sum, run) => sum + (HAS_UNSPACED.test(run) ? words(run, lang).length : 1), 0);
}
