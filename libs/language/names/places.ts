import { fold, isStopWord } from '../text/index.ts';
import { type Entry, type Gazetteer, gazetteerOf } from './gazetteer.ts';
import { adjoin, type Token, tokensIn } from './tokens.ts';
import { INITIALS } from './usage.ts';

/** A place that a text names, from `start` to `end`. */
export interface Place {
  /** The same in every language: a country's code, or such as `UA/kharkiv` for a city and the region around it. */
  id: string;
  /** ISO 3166. */
  country: string;
  start: number;
  end: number;
}

const LONGEST_HAN_NAME = 10;
const segmenter = new Intl.Segmenter('zh', { granularity: 'word' });
/** The segmenter gets so many characters on each side of a name. */
const WORD_REACH = 4;
/** Names are found around places, so whoever wants both asks about one text twice in a row. */
let latest = { text: '', lang: '', places: [] as Place[] };

/**
 * The countries, regions and cities that a text names, in order and each time that it does.
 *
 * @example
 * placesIn('Удар по Харькову', 'ru'); // [{ id: 'UA/kharkiv', country: 'UA', start: 8, end: 16 }]
 */
export function placesIn(text: string, lang: string): Place[] {
  if (latest.text !== text || latest.lang !== lang) latest = { text, lang, places: findPlaces(text, lang) };
  return [...latest.places];
}

function findPlaces(text: string, lang: string): Place[] {
  const gazetteer = gazetteerOf(lang);
  const tokens = tokensIn(text);
  const places: Place[] = [];
  for (const [at, token] of tokens.entries()) {
    if (token.start < (places.at(-1)?.end ?? 0)) continue;
    const place = longestFrom(text, tokens, at, lang) ?? initialOf(token, lang);
    if (place && (token.kind !== 'han' || place.end >= token.end)) places.push(place);
    else if (token.kind === 'han') for (const each of placesInRun(token, lang, gazetteer)) places.push(each);
  }
  return places;
}

function placeOf(id: string, start: number, end: number): Place {
  return { id, country: id.slice(0, 2), start, end };
}

function longestFrom(text: string, tokens: Token[], from: number, lang: string): Place | undefined {
  const gazetteer = gazetteerOf(lang);
  const first = tokens[from] as Token;
  let found: Place | undefined;
  let beginnings = [''];
  for (let at = from, last = first; at < tokens.length && beginnings.length > 0; at++) {
    const token = tokens[at] as Token;
    if (at > from && !adjoin(text, last, token)) break;
    const word = fold(token.text);
    const stems = gazetteer.inflection.stemsOf(word);
    const keys =
      at === from ? stems : beginnings.flatMap((beginning) => stems.map((stem) => beginning + stem));
    for (const key of keys) {
      const entry = gazetteer.entries.get(key);
      if (!entry || !fits(entry, first.text)) continue;
      const isLoneTown = at === from && entry.id.includes('/');
      if (
        isLoneTown &&
        (!gazetteer.inflection.isNoun(word, key) || isStopWord(token.text.toLowerCase(), lang))
      )
        continue;
      found = placeOf(entry.id, first.start, token.end);
      break;
    }
    beginnings = keys.filter((key) => gazetteer.beginnings.has(key)).map((key) => `${key} `);
    last = token;
  }
  return found;
}

function fits({ capitals }: Entry, written: string): boolean {
  if (capitals === 'all') return written === written.toUpperCase();
  // Slavic languages write an adjective small, as in "харьковский".
  return capitals === 'any' || !/^\p{Ll}/u.test(written) || /(ск|ськ|sk)\p{L}{1,4}$/u.test(written);
}

function initialOf({ text, start, end }: Token, lang: string): Place | undefined {
  const initials = text.length === 1 && Object.hasOwn(INITIALS, lang) ? (INITIALS[lang] ?? '') : '';
  const at = /^[a-z ]/i.test(text) ? -1 : initials.indexOf(text);
  return at < 0 ? undefined : placeOf(initials.slice(at + 1, at + 3), start, end);
}

function placesInRun({ text, start }: Token, lang: string, { entries, beginnings }: Gazetteer): Place[] {
  const places: Place[] = [];
  for (let at = 0; at < text.length; at++) {
    let length = beginnings.has(text.slice(at, at + 2)) ? Math.min(LONGEST_HAN_NAME, text.length - at) : 0;
    while (length > 1 && !entries.has(text.slice(at, at + length))) length--;
    const entry = length > 1 ? entries.get(text.slice(at, at + length)) : undefined;
    if (entry && (length > 2 || isWord(text, at, at + length))) {
      places.push(placeOf(entry.id, start + at, start + at + length));
      at += length - 1;
    } else if (at === 0 || lang !== 'ja') {
      const initial = initialOf(
        { text: text.charAt(at), start: start + at, end: start + at + 1, kind: 'han' },
        lang,
      );
      if (initial) places.push(initial);
    }
  }
  return places;
}

/** Two characters may also be the end of one word and the start of the next, as 中国 is in 其中国家. */
function isWord(run: string, start: number, end: number): boolean {
  const from = Math.max(0, start - WORD_REACH);
  return (
    segmenter.segment(run.slice(from, end + WORD_REACH)).containing(start - from)?.index === start - from
  );
}
