import { readOtherCalendar } from './calendars.ts';
import { findMonth } from './months.ts';
import { type DateOrder, languageOf, type Writer } from './writer.ts';

interface Day {
  /** Its midnight, as if in UTC. */
  time: number;
  order?: DateOrder;
}

/** A month by its number, as Chinese, Japanese, Korean and Vietnamese name it. */
const NUMBERED_MONTH = /(\d{1,2}) ?[月월](?!曜|요)|(?:tháng|thg) ?(\d{1,2})/i;

/** Thailand counts years from 543 BC. */
const BUDDHIST_ERA = 543;

/** Reads what is left of a date without its time of day and zone. */
export function readDay(
  text: string,
  order: DateOrder | undefined,
  writer: Writer,
): Day | 'ambiguous' | undefined {
  const [marked = '', before, after] = NUMBERED_MONTH.exec(text) ?? [];
  // Vietnamese numbers its weekdays too.
  const numbers =
    text
      .replace(marked, ' ')
      .replace(/^(thứ|th|t) ?[2-7]\b/i, '')
      .match(/\d+/g) ?? [];
  const [first = '', second = '', third = ''] = numbers;
  const inOtherCalendar = marked ? undefined : readOtherCalendar(text, numbers, writer);
  if (inOtherCalendar !== undefined) return { time: inOtherCalendar };

  if (numbers.length === 2) {
    const month = marked ? Number(before ?? after) : findMonth(text, languageOf(writer));
    const yearFirst = first.length > 2 || /\d ?[年년]/.test(text.slice(0, text.indexOf(first) + 4));
    // Beside a Thai month, 69 is 2569.
    const year = second.length === 2 && /\p{sc=Thai}/u.test(text) && second >= '50' ? `25${second}` : second;
    return yearFirst ? day(first, month, second) : day(year, month, first);
  }
  if (numbers.length !== 3 || marked) return undefined;
  if (first.length > 2) return day(first, Number(second), third);

  const dayFirst = day(third, Number(second), first);
  const monthFirst = day(third, Number(first), second);
  // No country that puts the month first separates with dots.
  if (dayFirst && /\d\. ?\d+\. ?\d/.test(text) && order !== 'month-first') return dayFirst;
  if (!monthFirst) return dayFirst && { ...dayFirst, order: 'day-first' };
  if (!dayFirst) return { ...monthFirst, order: 'month-first' };
  if (order === 'day-first' || dayFirst.time === monthFirst.time) return dayFirst;
  return order ? monthFirst : 'ambiguous';
}

function day(year: string, month: number | undefined, date: string): Day | undefined {
  const time = utcDay(fullYear(year), month ?? Number.NaN, Number(date));
  return time === undefined ? undefined : { time };
}

function fullYear(digits: string): number {
  const year = Number(digits);
  if (digits.length === 2) return year + (year < 69 ? 2000 : 1900);
  if (digits.length !== 4 || year < 100) return Number.NaN;
  return year > 2400 && year < 2700 ? year - BUDDHIST_ERA : year;
}

/** Midnight of a day, or undefined if the calendar has no such day. */
export function utcDay(year: number, month: number, date: number): number | undefined {
  const midnight = new Date(Date.UTC(year, month - 1, date));
  const exists = midnight.getUTCMonth() === month - 1 && midnight.getUTCDate() === date;
  return exists ? midnight.getTime() : undefined;
}
