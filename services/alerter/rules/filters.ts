import { dot } from '../../../libs/dense/index.ts';
import type { Encoder } from '../../../libs/encoder/index.ts';
import { isStopWord, stem, words } from '../../../libs/text/index.ts';
import type { Report, WatchedStory } from '../story.ts';
import type { Rule } from './settings.ts';

/** Enough of a story's latest headlines to tell what it is about. */
const HEADLINES_FOR_MEANING = 8;

const HAS_NO_SPACES = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]/u;

/** Whether the story passes every filter that the rule has. Within one filter, any value will do. */
export async function passes(
  story: WatchedStory,
  rule: Rule,
  encoder: Encoder | undefined,
): Promise<boolean> {
  const { languages, countries, tags, keywords, about, minSimilarity } = rule;
  const anyReport = (wanted: string[] | undefined, valuesOf: (report: Report) => (string | undefined)[]) =>
    !wanted || story.reports().some((report) => overlap(wanted, valuesOf(report)));
  if (!anyReport(languages, ({ lang }) => [lang])) return false;
  if (!anyReport(countries, ({ country }) => [country])) return false;
  if (!anyReport(tags, (report) => report.tags ?? [])) return false;
  if (keywords && !mentions(story, keywords)) return false;
  if (about === undefined) return true;
  if (encoder) return (await similarity(story, about, encoder)) >= minSimilarity;
  // Without the model, words stand in for meaning.
  return mentions(
    story,
    words(about, 'en').filter((word) => !isStopWord(word, 'en')),
  );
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

/** The mean cosine of the closer half of the headlines, so that neither a stray one nor a vague one decides. */
async function similarity({ head, reports }: WatchedStory, about: string, encoder: Encoder): Promise<number> {
  const titles = reports().flatMap(({ title }) => title || []);
  const headlines = titles.length > 0 ? titles : Object.values(head.title).map(({ text }) => text);
  const [wanted, ...vectors] = await encoder.encode([about, ...headlines.slice(-HEADLINES_FOR_MEANING)]);
  const cosines = vectors.map((vector) => dot(vector, wanted as Float32Array)).sort((a, b) => b - a);
  const closer = cosines.slice(0, Math.ceil(cosines.length / 2));
  return closer.reduce((sum, cosine) => sum + cosine, 0) / closer.length;
}
