export type DateOrder = 'day-first' | 'month-first';

/** What is known of who wrote a date. It settles a month, a zone or an order that has two meanings. */
export interface Writer {
  /** An ISO 3166 code. */
  country?: string;
  /** A language tag, which may name a region. */
  lang?: string;
  /** The address of the feed or the article, whose host may end in a country's code. */
  url?: string;
  /** The zone of a date that names none: a name such as `Asia/Tokyo`, or an offset such as `+09:00`. */
  timeZone?: string;
}

/** Publishing systems declare this for any English, wherever they stand. */
const DEFAULT_TAG = /^en[-_]us$/i;
/** Countries' endings that sites anywhere take for their sound. */
const BORROWED_ENDINGS = new Set(['ai', 'am', 'cc', 'co', 'fm', 'io', 'ly', 'me', 'to', 'tv']);
const MONTH_FIRST = new Set(['US', 'PH', 'PR']);
/** Where both orders are in use, or the year comes first. */
const EITHER_ORDER = new Set(['CA', 'CN', 'TW', 'JP', 'KR', 'HU', 'en', 'zh', 'ja', 'ko', 'hu']);

export function languageOf({ lang }: Writer): string | undefined {
  return lang?.toLowerCase().split(/[-_]/)[0];
}

/** The writer's countries in capitals and language in small letters, the most trusted first. */
export function placesOf(writer: Writer): string[] {
  const { country, lang = '', url = '' } = writer;
  const region = /[-_]([a-z]{2})(?![a-z])/i.exec(lang)?.[1];
  const ending = /\.([a-z]{2})$/.exec(URL.parse(url)?.hostname ?? '')?.[1];
  const host = ending === 'uk' ? 'gb' : BORROWED_ENDINGS.has(ending ?? '') ? undefined : ending;
  const countries = DEFAULT_TAG.test(lang) ? [country, host, region] : [country, region, host];
  return [...countries.map((code) => code?.toUpperCase()), languageOf(writer)].flatMap((by) => by || []);
}

/** The order of day and month that is usual where the writer is, if one is. */
export function usualOrder(writer: Writer): DateOrder | undefined {
  const [place] = placesOf(writer);
  if (place === undefined || EITHER_ORDER.has(place)) return undefined;
  return MONTH_FIRST.has(place) ? 'month-first' : 'day-first';
}
