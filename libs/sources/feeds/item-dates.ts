import { toTime } from '../../events/index.ts';
import {
  type DateOptions,
  type DateOrder,
  parseDate,
  usualOrder,
  type Writer,
} from '../../language/dates/index.ts';
import type { RawItem } from './feed.ts';

const DAY = 86_400_000;
/** An item has a date of publication and one of change, in a few vocabularies at most. */
const MOST_DATES = 6;
/** The two readings of a date are a month apart or more, so one that is this near to now is no accident. */
const RECENT = 3 * DAY;

/** The first of an item's dates that can be read. The start of 1970 is what a missing one becomes in many systems. */
export function firstTime(dates: string[], options: DateOptions): string | undefined {
  for (const date of dates.slice(0, MOST_DATES)) {
    const { time } = parseDate(date, options);
    if (time !== undefined && Math.abs(time) > DAY) return toTime(time);
  }
  return undefined;
}

/**
 * How a feed writes a date such as 01/02/2024. One such as 29/10/2024 proves it. Without that, a saved feed has
 * no order, and one that is read live, at `now`, has the order that the evidence supports.
 */
export function orderOf(items: RawItem[], writer: Writer, now?: number): DateOrder | undefined {
  const open: string[] = [];
  for (const date of items.flatMap(({ dates }) => dates.slice(0, MOST_DATES))) {
    if (!/\d[/ -]\d\d?[/ -]\d/.test(date)) continue;
    const reading = parseDate(date, writer);
    if (reading.time !== undefined && reading.order) return reading.order;
    if (reading.time === undefined && reading.ambiguous) open.push(date);
  }
  return now === undefined || open.length === 0 ? undefined : likelierOrder(open, writer, now);
}

function likelierOrder(dates: string[], writer: Writer, now: number): DateOrder {
  /** What speaks against an order, the weightiest first. */
  const doubts = (order: DateOrder) => {
    const ages = dates.map((date) => now - (parseDate(date, { ...writer, order }).time ?? now));
    const youngest = ages.reduce((a, b) => Math.min(a, b));
    const oldest = ages.reduce((a, b) => Math.max(a, b));
    const inFuture = ages.filter((age) => age < -DAY).length;
    const isUnusual = order !== (usualOrder(writer) ?? order);
    return [inFuture, Number(youngest > RECENT), Number(isUnusual), oldest - youngest, youngest];
  };
  const [dayFirst, monthFirst] = [doubts('day-first'), doubts('month-first')];
  const difference = dayFirst.map((doubt, at) => doubt - (monthFirst[at] ?? 0)).find((more) => more !== 0);
  return (difference ?? 0) > 0 ? 'month-first' : 'day-first';
}
