import { stem, words } from '../../../libs/language/text/index.ts';
import type { Report, WatchedStory } from '../story.ts';
import type { Rule } from './settings.ts';

const HAS_NO_SPACES = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]/u;

/** Whether the story passes every filter of the rule but `about`. Within one filter, any value will do. */
export function passes(story: WatchedStory, { languages, countries, tags, keywords }: Rule): boolean {
  const anyReport = (wanted: string[] | undefined, valuesOf: (report: Report) => (string | undefined)[]) =>
    !wanted || story.reports().some((report) => overlap(wanted, valuesOf(report)));
  if (!anyReport(languages, ({ lang }) => [lang])) return false;
  if (!anyReport(countries, ({ country }) => [country])) return false;
  if (!anyReport(tags, (report) => report.tags ?? [])) return false;
  return !keywords || mentions(story, keywords);
}

function overlap(wanted: readonly string[], values: readonly (string | undefined)[]): boolean {
  return values.some((value) => wanted.some((other) => other.toLowerCase() === value?.toLowerCase()));
}

function mentions({ head, reports }: WatchedStory, phrases: readonly string[]): boolean {
  const texts = [
    ...reports().map(({ title, lang }) => ({ text: title, lang })),
    ...Object.values(head.summary).flat(),
  ];
  return texts.some(({ text, lang }) => phrases.some((phrase) => holds(text, phrase, lang)));
}

/** Whole words in any letter case or inflection, with or without accents. */
function holds(text: string, phrase: string, lang: string): boolean {
  if (HAS_NO_SPACES.test(phrase)) return text.toLowerCase().includes(phrase.toLowerCase());
  const spellings = [unaccented, (word: string) => unaccented(stem(word, lang))];
  return spellings.some((spell) => {
    const spelled = (given: string) => ` ${words(given, lang).map(spell).join(' ')} `;
    return spelled(text).includes(spelled(phrase));
  });
}

function unaccented(word: string): string {
  return word.normalize('NFD').replace(/[\u0300-\u036f]/g, '');
}
