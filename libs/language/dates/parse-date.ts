import { withoutEra } from './calendars.ts';
import { takeClock } from './clock.ts';
import { readDay } from './day.ts';
import { readNumber } from './number.ts';
import type { DateOrder, Writer } from './writer.ts';
import { takeZone, zoneOf } from './zones.ts';

export interface DateOptions extends Writer {
  /** How to read a date such as 01/02/2024. */
  order?: DateOrder;
}

export type DateReading =
  | {
      /** Milliseconds since 1970. */
      time: number;
      /** The order that a date such as 29/10/2024 proves its writer to use. */
      order?: DateOrder;
    }
  | {
      time?: undefined;
      problem: string;
      /** Whether the `order` option would settle it. */
      ambiguous: boolean;
    };

/** No spelling of a date is longer, so every pattern here works on a bounded text. */
const LONGEST = 160;

/** Outside these years a date is a placeholder, such as 0001-01-01, or of an unknown calendar. */
const EARLIEST = Date.UTC(1800, 0);
const LATEST = Date.UTC(2200, 0);

/**
 * Reads a date as feeds and archives spell it. One with no zone is in the writer's, or else in UTC, whatever the machine's zone.
 *
 * @example parseDate('mar., 29 oct. 2024 14h05 CET').time === Date.UTC(2024, 9, 29, 13, 5)
 */
export function parseDate(input: string | number, options: DateOptions = {}): DateReading {
  const given = String(input).trim();
  const reading = given.length <= LONGEST ? read(plain(given), options) : undefined;
  if (typeof reading === 'object' && reading.time >= EARLIEST && reading.time < LATEST) return reading;

  const shown = JSON.stringify(given.length > 60 ? `${given.slice(0, 60)}…` : given);
  if (reading === 'ambiguous') {
    return { problem: `the date ${shown} may have its day or its month first`, ambiguous: true };
  }
  const isFarOff = reading !== undefined || /^(0\d|1[0-7]|2[2-9]|[3-9]\d)\d\d-\d\d-\d\d/.test(given);
  const what = isFarOff ? 'between 1800 and 2199' : 'in any known spelling';
  return { problem: `${shown} is not a date ${what}`, ambiguous: false };
}

function read(text: string, { order, ...writer }: DateOptions) {
  const number = readNumber(text);
  if (number) return { time: number.isLocal ? zoneOf(writer)(number.time) : number.time };

  const clock = takeClock(withoutEra(text));
  const zone = clock && takeZone(clock, writer);
  const day = zone && readDay(zone.rest, order, writer);
  if (!clock || !zone || typeof day !== 'object') return day === 'ambiguous' ? day : undefined;
  return { ...day, time: zone.toUtc(day.time + clock.milliseconds) };
}

/** ASCII digits, signs and spaces, with no marks of writing direction. */
function plain(text: string): string {
  if (/^[ -~]*$/.test(text)) return text;
  return text
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/[\p{Pd}−]/gu, '-')
    .replace(/\s+/g, ' ')
    .replace(/\p{Nd}/gu, asciiDigit);
}

/** Unicode keeps each script's digits together, from zero to nine. */
function asciiDigit(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let first = code;
  while (/\p{Nd}/u.test(String.fromCodePoint(first - 1))) first--;
  return String((code - first) % 10);
}
