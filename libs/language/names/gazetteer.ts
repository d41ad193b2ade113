import { regionCodes } from '../../platform/countries/index.ts';
import { rowsOf } from '../tables/index.ts';
import { fold } from '../text/index.ts';
import { type Inflection, inflectionOf } from './inflection.ts';
import { tokensIn } from './tokens.ts';
import { MORE_NAMES, NO_PLACES } from './usage.ts';

export interface Entry {
  id: string;
  /** How a text must write it, where the script has capitals: "US", "Turkey", or either way, as "russe". */
  capitals: 'all' | 'first' | 'any';
}

/** The names of places in one language. A key is the folded stems of a name's words, with spaces between. */
export interface Gazetteer {
  entries: Map<string, Entry>;
  /** The keys' first words, or first characters where there are no spaces. */
  beginnings: Set<string>;
  inflection: Inflection;
}

/** Codes that are no country, or that another has replaced. */
const NO_COUNTRY = /^(EU|EZ|UN|QO|ZZ|X[^K]|AC|CP|CQ|DG|EA|IC|TA)$/;
/** In these, what a language is called is also its country's adjective. */
const ADJECTIVE_IS_LANGUAGE = /^(pl|uk|cs|sk|bg|nl|sv|da|ro)$/;
const NATIONAL_LANGUAGES =
  'be bg cs da de el es et fi fr hr hu it ja ka ko lt lv nl no pl pt ro ru sk sr sv tr uk';
const SCRIPT_TABLES: Record<string, string> = { Hans: 'Hani', Hant: 'Hani', Jpan: 'Hani', Kore: 'Hang' };

const gazetteers = new Map<string, Gazetteer>();

export function gazetteerOf(lang: string): Gazetteer {
  let gazetteer = gazetteers.get(lang);
  if (gazetteer) return gazetteer;
  const isKnown = /^[a-z]{2,3}$/.test(lang) && Intl.DisplayNames.supportedLocalesOf(lang).length > 0;
  if (!isKnown) return gazetteerOf('en');
  gazetteer = build(lang);
  gazetteers.set(lang, gazetteer);
  return gazetteer;
}

function build(lang: string): Gazetteer {
  const { script = 'Latn' } = new Intl.Locale(lang).maximize();
  const gazetteer: Gazetteer = { entries: new Map(), beginnings: new Set(), inflection: inflectionOf(lang) };
  const wordsOf = (name: string) => tokensIn(name).map(({ text }) => gazetteer.inflection.stemOf(fold(text)));
  const everyday = `${NO_PLACES[lang] ?? ''} ${NO_PLACES[script] ?? ''}`.match(/\S+/g) ?? [];
  const barred = new Set(everyday.map((name) => wordsOf(name).join(' ')));
  const add = (id: string, name: string) => {
    const words = wordsOf(name);
    const key = words.join(' ');
    // The first to claim a name keeps it: a country before a region, and a larger city before a smaller.
    if (key.length < 2 || gazetteer.entries.has(key) || barred.has(key)) return;
    const capitals = /^[\p{Lu}.]+$/u.test(name) ? 'all' : /^\p{Lu}/u.test(name) ? 'first' : 'any';
    gazetteer.entries.set(key, { id, capitals });
    for (let count = 1; count < words.length; count++)
      gazetteer.beginnings.add(words.slice(0, count).join(' '));
    if (/^\p{sc=Han}+$/u.test(key)) gazetteer.beginnings.add(key.slice(0, 2));
  };
  const rows = [
    ...usualNames(lang),
    ...countryNames(lang),
    ...rowsOf('places', lang),
    ...rowsOf('places', SCRIPT_TABLES[script] ?? script),
  ];
  for (const [id, names] of rows) for (const name of names) add(id, name);
  return gazetteer;
}

function usualNames(lang: string): [string, string[]][] {
  return (MORE_NAMES[lang]?.split(';') ?? []).map((row) => {
    const [id = '', ...names] = row.trim().split(/\s+/);
    return [id, names.map((name) => name.replaceAll('_', ' '))];
  });
}

function countryNames(lang: string): [string, string[]][] {
  const namer = (locale: string, style: 'long' | 'short') =>
    new Intl.DisplayNames(locale, { type: 'region', style, fallback: 'none' });
  const namers = (lang === 'zh' ? [lang, 'zh-Hant'] : [lang]).flatMap((locale) => [
    namer(locale, 'long'),
    namer(locale, 'short'),
  ]);
  const countries = regionCodes().filter((code) => !NO_COUNTRY.test(code));
  const rows = countries.map((code): [string, string[]] => [
    code,
    namers.map((each) => each.of(code)?.replace(/[(（].*/, '') ?? ''),
  ]);
  if (!ADJECTIVE_IS_LANGUAGE.test(lang)) return rows;
  const languages = new Intl.DisplayNames(lang, { type: 'language' });
  for (const tag of NATIONAL_LANGUAGES.split(' ')) {
    const country = tag === 'pt' ? 'PT' : new Intl.Locale(tag).maximize().region;
    rows.push([country ?? '', [languages.of(tag) ?? '']]);
  }
  return rows;
}
