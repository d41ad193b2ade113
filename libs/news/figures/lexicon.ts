/** The words that stand beside numbers in one language, in lower case. Nearly all come from `Intl`. */
export interface Lexicon {
  /** Undefined where the language's countries disagree. */
  decimalMark: string | undefined;
  /** "million", "lakh", "万". */
  scales: Map<string, number>;
  /** "dollars", "km", "%". */
  units: Map<string, string>;
  months: Set<string>;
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
  ar: { الف: 1e3, الاف: 1e3, مليارات: 1e9 },
  en: { bn: 1e9, mn: 1e6, tn: 1e12, lakh: 1e5, crore: 1e7 },
  hi: { हजार: 1e3, मिलियन: 1e6, बिलियन: 1e9 },
  ja: { 千: 1e3 },
  ko: { 백: 100 },
  zh: { 千: 1e3 },
};
const MORE_UNITS = { '%': 'percent', '٪': 'percent', '％': 'percent', 'per cent': 'percent' };

const UNITS = `percent second minute hour day week month year meter kilometer mile foot
  hectare acre kilogram liter gallon celsius fahrenheit`.split(/\s+/);

/** Two currencies of each name: the word that their full names share is the one that reports use. */
const CURRENCIES = {
  dollar: ['USD', 'AUD'],
  euro: ['EUR', 'EUR'],
  pound: ['GBP', 'EGP'],
  rupee: ['INR', 'PKR'],
  ruble: ['RUB', 'BYN'],
};
export const CURRENCY_SIGNS: Record<string, string> = {
  $: 'dollar',
  '€': 'euro',
  '£': 'pound',
  '₹': 'rupee',
  '₽': 'ruble',
};

/** Between them, these call for each plural form of any language. */
const COUNTS = [1, 2, 5, 21, 1.5];

const lexicons = new Map<string, Lexicon>();

export function lexiconOf(lang: string): Lexicon {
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
    units: new Map([...locales.flatMap(unitsOf), ...currenciesOf(lang), ...Object.entries(MORE_UNITS)]),
    months: new Set(locales.flatMap(monthsOf)),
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
    const siblingWords = sibling.flatMap((name) => name.split(' '));
    const shared = own.flatMap((name) => name.split(' ')).filter((word) => siblingWords.includes(word));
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
