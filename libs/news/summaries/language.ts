import type { Sentence } from './method.ts';

/** A foreign language that is being quoted gives way only to one with this much more text. */
const WORTH_CHANGING = 3;

/**
 * The language to quote: the first of `preferred` that the story has, else the one with the most text.
 * There must be a sentence.
 */
export function chooseLanguage(
  sentences: readonly Sentence[],
  preferred: readonly string[],
  previous?: string,
): string {
  const amounts = new Map<string, number>();
  for (const { lang, words } of sentences) {
    amounts.set(lang, (amounts.get(lang) ?? 0) + words * (lang === previous ? WORTH_CHANGING : 1));
  }
  return (
    preferred.find((lang) => amounts.has(lang)) ??
    [...amounts].reduce((most, next) => (next[1] > most[1] ? next : most))[0]
  );
}
