/** For each name, the month (1 to 12) that it means in each language that has it. */
type Names = Map<string, Map<string, number>>;

/** Regions whose months are named otherwise than in their language at large. */
const REGIONAL = ['ar-SY', 'ar-MA', 'ar-DZ', 'de-AT', 'es-PE', 'fa-AF', 'sr-Latn', 'uz-Cyrl', 'fil', 'ckb'];

/** Names of up to this many words are looked for, as in "كانون الثاني" and "ต.ค.". */
const MOST_WORDS = 3;

/** The one English name that is a weekday elsewhere: mardi, martes. */
const MARCH = 3;

let english: Names | undefined;
let everyLanguage: Names | undefined;

/**
 * The month that the words of a date name. Of two names the later wins, because the first is then a weekday,
 * as in "mar. 5 nov. 2024".
 */
export function findMonth(text: string, lang: string | undefined): number | undefined {
  // What follows the last number, such as "г." or "Uhr", is never the month.
  const words = (text.replace(/(?<!\D)\D+$/, '').match(/[\p{L}\p{M}]+/gu) ?? []).map(fold).reverse();
  english ??= collect(['en']);
  // Loading every language takes a moment, which a date in English need not wait for.
  const inEnglish = search(words, english, 'en');
  if (inEnglish !== undefined && (inEnglish !== MARCH || words[0]?.startsWith('mar'))) return inEnglish;
  everyLanguage ??= collect([...Intl.DateTimeFormat.supportedLocalesOf(twoLetterCodes()), ...REGIONAL]);
  return search(words, everyLanguage, lang);
}

function search(lastFirst: string[], names: Names, lang: string | undefined): number | undefined {
  for (let end = 0; end < lastFirst.length; end++) {
    for (let count = MOST_WORDS; count > 0; count--) {
      const name = lastFirst.slice(end, end + count).reverse();
      const meanings = names.get(name.join(''));
      if (meanings) return meanings.get(lang ?? '') ?? prevailing([...meanings.values()]);
    }
  }
  return undefined;
}

/** The meaning that three languages in four agree on. "Listopad" has none: October in Croatia, November in Poland. */
function prevailing(months: number[]): number | undefined {
  return months.find((month) => months.filter((other) => other === month).length >= 0.75 * months.length);
}

function collect(locales: string[]): Names {
  const names: Names = new Map();
  const clipped: Names = new Map();
  for (const locale of locales) {
    const lang = locale.split('-')[0] ?? locale;
    for (const [name, month] of namesIn(locale)) {
      add(names, name, lang, month);
      // Feeds clip names in their own way: "sept", "Mär", "фев".
      for (const length of [3, 4]) add(clipped, name.slice(0, length), lang, month);
    }
  }
  return new Map([...clipped, ...names]);
}

function add(names: Names, name: string, lang: string, month: number): void {
  if (name.length < 2 || (name.length < 3 && /^[a-zа-я]+$/.test(name))) return;
  const meanings = names.get(name) ?? new Map<string, number>();
  // "jui" is both juin and juillet, so it is neither.
  meanings.set(lang, (meanings.get(lang) ?? month) === month ? month : Number.NaN);
  names.set(name, meanings);
}

/** Long and short names, alone and as inflected beside a day. */
function* namesIn(locale: string): Generator<[name: string, month: number]> {
  for (const width of ['long', 'short'] as const) {
    for (const day of [undefined, 'numeric'] as const) {
      const format = new Intl.DateTimeFormat(locale, {
        month: width,
        day,
        calendar: 'gregory',
        timeZone: 'UTC',
      });
      for (let month = 1; month <= 12; month++) {
        const parts = format.formatToParts(Date.UTC(2024, month - 1, 15));
        const index = parts.findIndex(({ type }) => type === 'month');
        const name = parts[index]?.value ?? '';
        if (/\p{Nd}/u.test(name)) continue;
        yield [fold(name), month];
        // Hebrew joins a preposition to the name.
        const prefix = /(?<!\p{L})\p{L}+$/u.exec(parts[index - 1]?.value ?? '')?.[0];
        if (prefix) yield [fold(prefix + name), month];
      }
    }
  }
}

/** Letters only, in lower case, without the accents and hamzas that writers leave out. */
export function fold(name: string): string {
  return name
    .toLowerCase()
    .normalize('NFD')
    .replace(/[^\p{L}\p{M}]|\p{Script=Inherited}/gu, '');
}

function twoLetterCodes(): string[] {
  const letters = [...'abcdefghijklmnopqrstuvwxyz'];
  return letters.flatMap((first) => letters.map((second) => first + second));
}
