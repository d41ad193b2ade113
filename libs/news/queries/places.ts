import { placesIn } from '../../language/names/index.ts';
import { fold } from '../../language/text/index.ts';
import { countryCode, regionCodes } from '../../platform/countries/index.ts';

/** A query is too short to tell its language by more than its script. */
const SCRIPTS: [script: RegExp, languages: string[]][] = [
  [/\p{sc=Arabic}/u, ['ar', 'fa', 'ur']],
  [/\p{sc=Cyrillic}/u, ['ru', 'uk']],
  [/\p{sc=Hebrew}/u, ['he']],
  [/\p{sc=Devanagari}/u, ['hi']],
  [/\p{sc=Bengali}/u, ['bn']],
  [/\p{sc=Greek}/u, ['el']],
  [/\p{sc=Thai}/u, ['th']],
  [/\p{sc=Hangul}/u, ['ko']],
  [/\p{sc=Katakana}/u, ['ja']],
  [/\p{sc=Han}/u, ['zh', 'ja']],
];
const IN_LATIN = ['en', 'fr', 'es', 'de', 'pt', 'it', 'tr', 'pl', 'nl', 'id'];
/** Intl has these among its regions, but no story concerns them, and some are organisations' names. */
const NO_PLACES = new Set(['EU', 'EZ', 'QO', 'UN', 'XA', 'XB', 'ZZ']);

const inEnglish = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });
const countriesIn = new Map<string, Map<string, string>>();

export function languagesOfScript(typed: string): string[] | undefined {
  return SCRIPTS.find(([script]) => script.test(typed))?.[1];
}

const keyOf = (name: string) => fold(name).replace(/[^\p{L}\p{M}]/gu, '');

function countriesOf(lang: string): Map<string, string> {
  let names = countriesIn.get(lang);
  if (names) return names;
  names = new Map();
  for (const locale of lang === 'zh' ? [lang, 'zh-Hant'] : [lang]) {
    for (const style of ['long', 'short'] as const) {
      const display = new Intl.DisplayNames(locale, { type: 'region', style });
      for (const code of regionCodes()) names.set(keyOf(display.of(code) ?? code), code);
    }
  }
  countriesIn.set(lang, names);
  return names;
}

function countryIn(typed: string, languages: readonly string[]): string | undefined {
  const key = keyOf(typed);
  for (const lang of languages) if (countriesOf(lang).has(key)) return countriesOf(lang).get(key);
  return typed.length > 2 ? countryCode(typed) : undefined;
}

/** The place that the whole text names, in any letter case. */
function placeIn(typed: string, languages: readonly string[]): string | undefined {
  const written = typed.toLowerCase().replace(/(?<![\p{L}\p{M}])\p{Ll}/gu, (first) => first.toUpperCase());
  for (const lang of languages) {
    for (const text of new Set([typed, written])) {
      const [place] = placesIn(text, lang);
      if (place?.start === 0 && place.end === text.length) return place.id;
    }
  }
  return undefined;
}

/** The code of a country that is given by that, or by its name in a major language. */
export function countryNamed(typed: string): string | undefined {
  if (!/^[a-z]{2}$/i.test(typed)) return countryIn(typed, languagesOfScript(typed) ?? IN_LATIN);
  const code = typed.toUpperCase();
  return inEnglish.of(code) && new Intl.Locale(`und-${code}`).region;
}

/** As `countryNamed`, but also by what the news calls it; or the id of a city or region. */
export function placeNamed(typed: string): string | undefined {
  const place = countryNamed(typed) ?? placeIn(typed, languagesOfScript(typed) ?? IN_LATIN);
  return place && NO_PLACES.has(place) ? undefined : place;
}

/**
 * The place whose own name these bare words are. Only the readers' languages count among those in Latin script,
 * where one's word is another's country. "Kremlin" stands for Russia in a headline, but does not ask for it.
 */
export function placeOfWords(typed: string, readers: readonly string[]): string | undefined {
  if (/\p{N}/u.test(typed) || (/^[a-z]{1,2}$/i.test(typed) && typed !== typed.toUpperCase()))
    return undefined;
  const languages = languagesOfScript(typed) ?? [...new Set([...readers, 'en'])];
  const country = countryIn(typed, languages);
  if (country) return NO_PLACES.has(country) ? undefined : country;
  const place = placeIn(typed, languages);
  return place?.includes('/') ? place : undefined;
}
