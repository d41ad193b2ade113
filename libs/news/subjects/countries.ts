import { NEWS_TOPICS } from '../../events/index.ts';
import type { Mention } from './mentions.ts';
import type { Names } from './names.ts';
import type { Opening, Readable } from './text.ts';

export const COUNTRY_FEATURES = 26;

/** Endings of addresses that are sold to all the world, or are no country's. */
const NO_HOME = /^(AI|CC|CO|EU|FM|IO|LY|ME|SU|TO|TV|WS)$/;
/** Their writers are of too many countries for the language to tell which. */
const WIDESPREAD = /^(ar|en|es)$/;
/** How many countries that nothing names are judged all the same, since the models favour them. */
const GUESSES = 2;
/** The log odds that stand in for a country that the models do not score. */
const UNSCORED = -5;
/** A place this near the start of a text is likely its dateline. */
const DATELINE = 12;

/** What an article itself says of one country. */
interface Signs {
  inTitle: number;
  inText: number;
  /** Where it is first named, among the countries and in characters after the title. */
  order?: number;
  start?: number;
  /** How often it is named itself, and not by a town. */
  asCountry: number;
  peopleInTitle: number;
  peopleInText: number;
  isHome: boolean;
  isOfLanguage: boolean;
}

export type CountrySigns = Map<string, Signs>;

const noSigns = (): Signs => ({
  inTitle: 0,
  inText: 0,
  asCountry: 0,
  peopleInTitle: 0,
  peopleInText: 0,
  isHome: false,
  isOfLanguage: false,
});

export function signsOf(
  article: Readable,
  { places, titleEnd }: Opening,
  mentions: readonly Mention[],
  names: Names,
): CountrySigns {
  const all: CountrySigns = new Map();
  const of = (country: string) => all.get(country) ?? (all.set(country, noSigns()).get(country) as Signs);
  for (const { id, country, start } of places) {
    const signs = of(country);
    signs[start < titleEnd ? 'inTitle' : 'inText']++;
    signs.order ??= all.size - 1;
    signs.start ??= start - titleEnd;
    if (id === country) signs.asCountry++;
  }
  for (const { id, inTitle } of mentions) {
    const country = id && names.get(id)?.country;
    if (country) of(country)[inTitle ? 'peopleInTitle' : 'peopleInText']++;
  }
  const ofLanguage = countryOfLanguage(article.lang);
  const home = article.country?.toUpperCase() ?? countryOfAddress(article.url) ?? ofLanguage;
  if (home && /^[A-Z]{2}$/.test(home)) of(home).isHome = true;
  if (ofLanguage) of(ofLanguage).isOfLanguage = true;
  return all;
}

function countryOfAddress(url = ''): string | undefined {
  const ending = URL.parse(url)?.hostname.split('.').at(-1)?.toUpperCase() ?? '';
  if (!/^[A-Z]{2}$/.test(ending) || NO_HOME.test(ending)) return undefined;
  return ending === 'UK' ? 'GB' : ending;
}

function countryOfLanguage(lang: string): string | undefined {
  if (WIDESPREAD.test(lang) || lang === 'und' || !/^[a-z]{2,3}$/.test(lang)) return undefined;
  return new Intl.Locale(lang).maximize().region?.match(/^[A-Z]{2}$/)?.[0];
}

/** What the models make of an article. */
interface Scored {
  topics: readonly number[];
  /** The log odds of each country that they score, by the vector and by the words. */
  countries: ReadonlyMap<string, readonly [byVector: number, byWords: number]>;
}

/** Each country that an article may concern, with what the judge weighs. */
export function candidatesOf(all: CountrySigns, { topics, countries }: Scored): [string, number[]][] {
  const favoured = [...countries]
    .sort(([, a], [, b]) => b[0] + b[1] - a[0] - a[1])
    .slice(0, GUESSES)
    .map(([country]) => country);
  const count = (has: (signs: Signs) => number) => [...all.values()].filter(has).length;
  const named = count(({ inTitle, inText }) => inTitle + inText);
  const titled = count(({ inTitle, peopleInTitle }) => inTitle + peopleInTitle);
  const peopled = count(({ peopleInTitle, peopleInText }) => peopleInTitle + peopleInText);
  const topic = (name: (typeof NEWS_TOPICS)[number]) => topics[NEWS_TOPICS.indexOf(name)] ?? 0;
  return [...new Set([...all.keys(), ...favoured])].map((country) => {
    const signs = all.get(country) ?? noSigns();
    const { inTitle, inText, order, start = -1, peopleInTitle, peopleInText } = signs;
    const [isNamed, isPeopled] = [inTitle + inText > 0, peopleInTitle + peopleInText > 0];
    const features = [
      inTitle > 0,
      inText > 0,
      Math.log1p(inTitle + inText),
      order === 0,
      Math.min(order ?? 0, 4),
      start >= 0 && start < DATELINE && inText === 1,
      Math.log1p(Math.max(0, start) / 50),
      isNamed && signs.asCountry === 0,
      isNamed && signs.asCountry < inTitle + inText,
      peopleInTitle > 0,
      peopleInText > 0,
      Math.log1p(peopleInTitle + peopleInText),
      signs.isHome,
      signs.isOfLanguage,
      Math.log1p(named - Number(isNamed)),
      Math.log1p(titled - Number(inTitle + peopleInTitle > 0)),
      Math.log1p(peopled - Number(isPeopled)),
      countries.has(country),
      ...(countries.get(country) ?? [UNSCORED, UNSCORED]).map((odds) => Math.max(odds, UNSCORED)),
      favoured[0] === country,
      topic('sport'),
      topic('conflict'),
      topic('politics'),
      topic('lifestyle') + topic('science') + topic('health'),
      topic('crime') + topic('disaster') + topic('society') + topic('weather'),
    ];
    return [country, features.map(Number)];
  });
}
