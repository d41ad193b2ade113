import { fold } from './months.ts';
import { languageOf, placesOf, type Writer } from './writer.ts';

const DAY = 86_400_000;

interface Calendar {
  /** As Intl calls it. */
  id: string;
  /** The years in which news may be dated. */
  years: [first: number, last: number];
  /** The Gregorian year in which one of its years begins, give or take one. */
  gregorianOf(year: number): number;
  /** Whose names for its months are known. */
  locales: string[];
}

const PERSIAN: Calendar = {
  id: 'persian',
  years: [1340, 1449],
  gregorianOf: (year) => year + 621,
  locales: ['fa', 'fa-AF', 'ps', 'en'],
};
const HIJRI: Calendar = {
  id: 'islamic-umalqura',
  years: [1380, 1470],
  gregorianOf: (year) => Math.floor(621.57 + 0.9702 * year),
  locales: ['ar', 'fa', 'ur', 'tr', 'id', 'en'],
};
const HEBREW: Calendar = {
  id: 'hebrew',
  years: [5700, 5860],
  gregorianOf: (year) => year - 3761,
  locales: ['he', 'en'],
};

/** The Persian and Hijri calendars share their years' numbers. From this one on, a Persian year is far ahead. */
const FIRST_HIJRI_YEAR = 1420;
const HIJRI_MARK = /هـ(?! ?\.? ?ش)|ه\.? ?ق|\bA\.?H\b/;
const PERSIAN_WRITERS = new Set(['IR', 'AF', 'fa', 'ps']);

interface Month {
  start: number;
  days: number;
  names: string[];
}

/** Intl writes these calendars but cannot read them, so a year's months are listed when it is first met. */
const listed = new Map<string, Month[]>();

function monthsOf({ id: calendar, gregorianOf, locales }: Calendar, year: number): Month[] {
  const known = listed.get(`${calendar} ${year}`);
  if (known) return known;
  const formatIn = (locale: string) =>
    new Intl.DateTimeFormat(locale, {
      calendar,
      timeZone: 'UTC',
      year: 'numeric',
      month: 'long',
      day: 'numeric',
    });
  const [english, formats] = [formatIn('en'), locales.map(formatIn)];
  const partOf = (format: Intl.DateTimeFormat, time: number, type: string) =>
    format.formatToParts(time).find((part) => part.type === type)?.value ?? '';
  const startOfMonth = (time: number) => time - (Number(partOf(english, time, 'day')) - 1) * DAY;

  const months: Month[] = [];
  const end = Date.UTC(gregorianOf(year) + 3, 0);
  for (let start = startOfMonth(Date.UTC(gregorianOf(year) - 1, 0)); start < end; ) {
    const next = startOfMonth(start + 32 * DAY);
    if (Number(partOf(english, start, 'year')) === year) {
      const names = formats.map((format) => spelling(partOf(format, start, 'month')));
      // Countries sight the moon on different nights, so any lunar month may have a thirtieth.
      months.push({ start, days: Math.max((next - start) / DAY, calendar === HIJRI.id ? 30 : 0), names });
    }
    start = next;
  }
  listed.set(`${calendar} ${year}`, months);
  return months;
}

/** One spelling of the letters and ordinals that Arabic and Persian writers vary. */
function spelling(text: string): string {
  return fold(text)
    .replace(/[ىی]/g, 'ي')
    .replaceAll('ک', 'ك')
    .replace(/الاخرة|الثانية|الاخر/g, 'الثاني')
    .replaceAll('ذي', 'ذو');
}

/** The month whose name is the longest in the text: "Adar II" holds "Adar". */
function namedIn(text: string, months: Month[]): Month | undefined {
  const words = spelling(text);
  const fit = ({ names }: Month) =>
    Math.max(0, ...names.map((name) => (words.includes(name) ? name.length : 0)));
  return months.filter((month) => fit(month) > 0).sort((a, b) => fit(b) - fit(a))[0];
}

function byNumbers(year: number, text: string, writer: Writer): Calendar {
  if (HIJRI_MARK.test(text) || year >= FIRST_HIJRI_YEAR) return HIJRI;
  const isPersian = placesOf(writer).some((place) => PERSIAN_WRITERS.has(place));
  return !isPersian && languageOf(writer) === 'ar' ? HIJRI : PERSIAN;
}

/** Midnight of a day of the Persian, Hijri or Hebrew calendar, as if in UTC. Its year tells it from a Gregorian one. */
export function readOtherCalendar(text: string, numbers: string[], writer: Writer): number | undefined {
  const isYearFirst = numbers[0]?.length === 4;
  const [year = 0, ...rest] = (isYearFirst ? numbers : numbers.toReversed()).map(Number);
  const date = rest.at(-1) ?? 0;
  const fitting = [PERSIAN, HIJRI, HEBREW].filter(
    ({ years: [first, last] }) => year >= first && year <= last,
  );
  let month: Month | undefined;
  if (rest.length === 1)
    month = namedIn(
      text,
      fitting.flatMap((calendar) => monthsOf(calendar, year)),
    );
  else if (rest.length === 2 && fitting.includes(byNumbers(year, text, writer)))
    month = monthsOf(byNumbers(year, text, writer), year)[(rest[0] ?? 0) - 1];
  return month && date >= 1 && date <= month.days ? month.start + (date - 1) * DAY : undefined;
}

/** The year before the first of each era of Japan and Taiwan. Their months and days are Gregorian. */
const ERAS: Record<string, number> = {
  令和: 2018,
  R: 2018,
  平成: 1988,
  H: 1988,
  昭和: 1925,
  民國: 1911,
  民国: 1911,
};
const ERA_YEAR = /(令和|平成|昭和|民[國国]|^[RH](?=\d\d?\.)) ?(\d{1,3}|元)/;
/** Taiwan leaves out the name of its era, whose years have had three digits since 2011. */
const BARE_MINGUO = /^1[0-4]\d(?= ?[-/.年])/;

/** The date with the year of an era as a Gregorian one. */
export function withoutEra(text: string): string {
  return text
    .replace(BARE_MINGUO, '民國$&')
    .replace(ERA_YEAR, (_, era: string, year: string) => String((ERAS[era] ?? 0) + (Number(year) || 1)));
}
