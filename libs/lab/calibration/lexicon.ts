import type { CompleteArticle } from '../../events/index.ts';
import { fold } from '../../language/text/index.ts';
import { capitalisesAll, type PackedLexicon, packWords, textOf } from '../../news/subjects/index.ts';

const WORD = /[\p{sc=Katakana}ー]+|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}])+/gu;
/** A word is ordinary if this share of its uses within sentences are in small letters. */
const SMALL_SHARE = 0.1;
/** Where capitals tell nothing, a word is ordinary if it is in the news on this share of the days. */
const DAILY_SHARE = 0.5;
/** So many family names make a given name. */
const FEWEST_FOLLOWERS = 2;

interface Uses {
  small: number;
  capitalised: number;
  /** On which it was seen where capitals tell nothing. */
  days?: Set<string>;
  followers?: Set<string>;
}

/** Learns from unlabelled articles which words are ordinary, and which begin names. */
export function fitLexicon(articles: readonly CompleteArticle[]): PackedLexicon {
  const all = new Map<string, Uses>();
  const dayOf = ({ published }: CompleteArticle) => published.slice(0, 10);
  for (const article of articles)
    for (const line of textOf(article).split('\n')) count(all, line, article.lang, dayOf(article));
  const fewestDays = Math.max(2, DAILY_SHARE * new Set(articles.map(dayOf)).size);
  const isOrdinary = ({ small, capitalised, days }: Uses) =>
    small + capitalised > 1 ? small >= SMALL_SHARE * (small + capitalised) : (days?.size ?? 0) >= fewestDays;
  const isName = (word: string) => !isOrdinary(all.get(word) as Uses);
  const isGiven = ({ followers = new Set() }: Uses) =>
    [...followers].filter(isName).length >= FEWEST_FOLLOWERS;
  const those = (test: (uses: Uses) => boolean) =>
    packWords([...all].filter(([, uses]) => test(uses)).map(([word]) => word));
  return { ordinary: those(isOrdinary), given: those((uses) => !isOrdinary(uses) && isGiven(uses)) };
}

function count(all: Map<string, Uses>, line: string, lang: string, day: string): void {
  if (lang !== 'de' && capitalisesAll(line)) return;
  let before: { uses: Uses; end: number } | undefined;
  for (const { 0: word, index } of line.matchAll(WORD)) {
    const key = fold(word);
    const uses = all.get(key) ?? { small: 0, capitalised: 0 };
    all.set(key, uses);
    const isCapitalised = /^\p{Lu}/u.test(word);
    if (/^\p{Ll}/u.test(word)) uses.small++;
    else if (!isCapitalised || lang === 'de') uses.days = (uses.days ?? new Set<string>()).add(day);
    else if (/[\p{L},] $/u.test(line.slice(Math.max(0, index - 2), index))) uses.capitalised++;
    const isName = lang !== 'de' && /^\p{Lu}\p{Ll}/u.test(word);
    if (isName && before?.end === index - 1 && line[index - 1] === ' ')
      before.uses.followers = (before.uses.followers ?? new Set<string>()).add(key);
    before = isName ? { uses, end: index + word.length } : undefined;
  }
}
