import { DOTTED_ORDINALS, toAscii } from '../text/index.ts';

/** The words that stand beside numbers in one language, in lower case. Nearly all come from `Intl`. */
export interface Lexicon {
  /** Undefined where the language's countries disagree. */
  decimalMark: string | undefined;
  /** "million", "lakh", "万". */
  scales: Map<string, number>;
  /** "dollars", "km", "%". */
  units: Map<string, string>;
  months: Set<string>;
  /** Whether "3." is "third". */
  dotsOrdinals: boolean;
}

/** Regions that write a language's numbers or months in another way. */
const VARIANTS: Record<string, string[]> = {
  ar: ['ar-SY', 'ar-DZ'],
  en: ['en-IN', 'en-GB'],
  es: ['es-MX'],
  pt: ['pt-PT'],
  zh: ['zh-Hant'],
};

/** What newspapers write, and `Intl` does not. */
const MORE_SCALES: Record<string, Record<string, number>> = {
  ar: { الف: 1e3, الاف: 1e3, ألف: 1e3, مليارات: 1e9 },
  de: { tausend: 1e3 },
  en: { bn: 1e9, mn: 1e6, tn: 1e12, lakh: 1e5, crore: 1e7 },
  fr: { mds: 1e9 },
  he: { אלפים: 1e3, אלף: 1e3 },
  hi: { हजार: 1e3, मिलियन: 1e6, बिलियन: 1e9 },
  ja: { 千: 1e3 },
  ko: { 백: 100 },
  pl: { tysięcy: 1e3, milion: 1e6, miliard: 1e9 },
  zh: { 千: 1e3 },
};
const MORE_UNITS = Object.entries({
  percent: '%,٪,％,per cent,pour cent,proc,por cento,بالمئة,في المئة,بالمائة,في المائة,फीसदी,फीसद,퍼센트',
  dollar: 'usd,美金,ドル,달러,долл,dol',
  euro: 'eur',
  yen: '円,日元,日圓,엔',
  yuan: '元,人民币,위안',
  won: '원,ウォン,韩元',
  zloty: 'zł,pln',
  ruble: 'руб',
  rupee: 'रुपये,रुपए',
  hryvnia: 'грн',
  shekel: 'שקל,ש"ח',
  kilometer: 'km,キロ',
}).flatMap(([unit, words]) => words.split(',').map((word): [string, string] => [word, unit]));

const UNITS = `percent second minute hour day week month year meter kilometer mile foot
  hectare acre kilogram liter gallon celsius fahrenheit`.split(/\s+/);

/** Two currencies of each name, if there are two: the word that their full names share is the one that reports use. */
const CURRENCIES = {
  dollar: ['USD', 'AUD'],
  euro: ['EUR', 'EUR'],
  pound: ['GBP', 'EGP'],
  rupee: ['INR', 'PKR'],
  ruble: ['RUB', 'BYN'],
  peso: ['MXN', 'ARS'],
  franc: ['CHF', 'DJF'],
  dinar: ['IQD', 'KWD'],
  dirham: ['AED', 'MAD'],
  riyal: ['SAR', 'QAR'],
  won: ['KRW', 'KPW'],
  real: ['BRL', 'BRL'],
  yen: ['JPY', 'JPY'],
  yuan: ['CNY', 'CNY'],
  lira: ['TRY', 'TRY'],
  zloty: ['PLN', 'PLN'],
  hryvnia: ['UAH', 'UAH'],
  shekel: ['ILS', 'ILS'],
};
export const isCurrency = (unit: string) => Object.hasOwn(CURRENCIES, unit) || /^\p{Sc}$/u.test(unit);
export const CURRENCY_SIGNS: Record<string, string> = {
  $: 'dollar',
  '€': 'euro',
  '£': 'pound',
  '₹': 'rupee',
  '₽': 'ruble',
  '₩': 'won',
  '₪': 'shekel',
  '₴': 'hryvnia',
  '₺': 'lira',
  R$: 'real',
  Rs: 'rupee',
};

/** Between them, these call for each plural form of any language. */
const COUNTS = [1, 2, 5, 21, 1.5];

const lexicons = new Map<string, Lexicon>();

export function lexiconOf(lang: string): Lexicon {
  const built = lexicons.get(lang);
  if (built) return built;
  const known = /^[a-z]{2,3}$/.test(lang) && Intl.NumberFormat.supportedLocalesOf(lang).length > 0;
  const locale = known ? lang : 'en';
  const lexicon = lexicons.get(locale) ?? buildLexicon(locale);
  lexicons.set(locale, lexicon);
  return lexicon;
}

function buildLexicon(lang: string): Lexicon {
  const locales = [lang, ...(VARIANTS[lang] ?? [])];
  const marks = new Set(locales.flatMap((locale) => partsOf(locale, {}, 'decimal', [1.5])));
  return {
    decimalMark: marks.size === 1 ? [...marks][0] : undefined,
    scales: new Map([...locales.toReversed().flatMap(scalesOf), ...Object.entries(MORE_SCALES[lang] ?? {})]),
    units: new Map([...locales.flatMap(unitsOf), ...currenciesOf(lang), ...MORE_UNITS]),
    months: new Set(locales.flatMap(monthsOf)),
    dotsOrdinals: DOTTED_ORDINALS.has(lang),
  };
}

function partsOf(locale: string, options: Intl.NumberFormatOptions, type: string, counts = COUNTS): string[] {
  const format = new Intl.NumberFormat(locale, options);
  return counts
    .flatMap((count) => format.formatToParts(count))
    .filter((part) => part.type === type)
    .map((part) => normal(part.value));
}

function normal(word: string): string {
  return word
    .normalize('NFC')
    .toLowerCase()
    .replace(/(?<=.)\.$/, '')
    .replace(/\s/g, ' ');
}

function scalesOf(locale: string): [string, number][] {
  const scales: [string, number][] = [];
  for (const compactDisplay of ['short', 'long'] as const) {
    const format = new Intl.NumberFormat(locale, {
      notation: 'compact',
      compactDisplay,
      numberingSystem: 'latn',
    });
    for (let power = 3; power <= 12; power++) {
      for (const count of COUNTS) {
        const parts = format.formatToParts(count * 10 ** power);
        const [word, second] = parts
          .filter((part) => part.type === 'compact')
          .map((part) => normal(part.value));
        // "2 mil millones" is read as two scales in a row.
        if (!word || second || word.includes(' ')) continue;
        const shown = parts.find((part) => part.type === 'integer')?.value ?? '1';
        if (shown === String(Math.floor(count))) scales.push([word, 10 ** power]);
      }
    }
  }
  return scales;
}

function unitsOf(locale: string): [string, string][] {
  return UNITS.flatMap((unit) =>
    (['short', 'long'] as const)
      .flatMap((unitDisplay) => partsOf(locale, { style: 'unit', unit, unitDisplay }, 'unit'))
      .map((word): [string, string] => [word, unit]),
  );
}

function currenciesOf(locale: string): [string, string][] {
  const names = (currency: string) =>
    partsOf(
      locale,
      { style: 'currency', currency, currencyDisplay: 'name', minimumFractionDigits: 0 },
      'currency',
    );
  return Object.entries(CURRENCIES).flatMap(([unit, codes]) => {
    const [own = [], sibling = []] = codes.map(names);
    const siblingWords = sibling.flatMap((name) => name.split(/[ -]/));
    // "Polish" and "new" are not the name of a currency.
    const isAlone = codes[0] === codes[1];
    const parts = own.flatMap((name) => name.split(/[ -]/));
    const shared = parts.filter((word) =>
      isAlone ? toAscii(word).slice(0, 2) === unit.slice(0, 2) : siblingWords.includes(word),
    );
    return [...own, ...shared].map((word): [string, string] => [word, unit]);
  });
}

function monthsOf(locale: string): string[] {
  return (['long', 'short'] as const).flatMap((month) => {
    const format = new Intl.DateTimeFormat(locale, {
      day: 'numeric',
      month,
      calendar: 'gregory',
      timeZone: 'UTC',
    });
    return Array.from({ length: 12 }, (_, index) => format.formatToParts(Date.UTC(2001, index, 15)))
      .flat()
      .filter((part) => part.type === 'month' && !/\p{Nd}/u.test(part.value))
      .map((part) => normal(part.value));
  });
}
