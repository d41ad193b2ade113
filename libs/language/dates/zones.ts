import type { Clock } from './clock.ts';
import { languageOf, placesOf, type Writer } from './writer.ts';
import { folded, hoursOf, LOCAL_NAMES, regionNamed, spelledZones } from './zone-names.ts';

/** Abbreviations that leave daylight saving open. */
const REGIONS = new Map([
  ['ET', 'America/New_York'],
  ['CT', 'America/Chicago'],
  ['MT', 'America/Denver'],
  ['PT', 'America/Los_Angeles'],
]);

const OFFSET = /^[ ,(]*(?:[A-Z]{1,5} ?)?([+-]) ?(\d{1,2}?)(?::?([0-5]\d)(?::00)?)?(?![\d/.:-])/i;
/** After other words a dash may only separate, so an offset must be plainer. */
const LATER_OFFSET =
  /(?:\b(?:GMT|UTC) ?|(?<=\p{L} )(?=[+-]\d\d:?\d\d))([+-])(\d{1,2}?)(?::?([0-5]\d))?(?![\d/.:-])/u;
const PLAIN_OFFSET =
  /\b(?:GMT|UTC) ?[+-]\d\d?(?::?\d\d)?(?![\d/.:-])|(?<![^ (])(?:\+\d\d:?|-[01]\d:?)\d\d(?![\d/.:-])/;
const SPEAKS_OF_TIME =
  /time\b|zeit|heure|hor[aá]|\bora\b|tijd|czas|saati|врем|توقيت|[时時][间間]|標準時|표준시/i;
const REGION = /\b(?:[A-Z][a-z]+|US)(?:\/[A-Z][A-Za-z_-]+)+/;
const ABBREVIATION = /^[ ,.(]*(\p{L}{1,5})(?!\p{L})/u;
const CAPITALS = /(?<!\p{L})\p{Lu}{2,5}(?!\p{L})/gu;
const DOTTED = /\b(?:[A-Z]\.){1,4}[A-Z]\b\.?/g;
/** To list the names takes a moment, which a date with no word but an abbreviation after its time is spared. */
const MAY_HOLD_NAME = /\p{L}[\p{Ll}\p{Lo}\p{M}]{3}|TIME/u;
const PLACE_TIME = /(?<![a-z])(?<![a-z] )([a-z]+(?: [a-z]+)*) time\b/i;
const COAST = /^[ ,(]*(Eastern|Central|Mountain|Pacific)(?: Standard| Daylight)?\b(?! \p{L}{4})/iu;

export interface Zone {
  /** Turns the time on the zone's clocks into UTC. */
  toUtc(local: number): number;
  /** The text without the zone. */
  rest: string;
}

/** Reads the zone on either side of a time of day: the writer's if there is none, undefined if it is unknown. */
export function takeZone(
  { before, after }: Pick<Clock, 'before' | 'after'>,
  writer: Writer,
): Zone | undefined {
  // An offset that has lost its plus sign to URL decoding.
  if (after === ' 0000') return fixed(0, before);
  const text = after.replace(DOTTED, (letters) => letters.replaceAll('.', ''));
  for (const read of [byOffset, byRegion, byName, byAbbreviation]) {
    const zone = read(text, writer);
    if (zone) return zone === 'unknown' ? undefined : { ...zone, rest: `${before} ${zone.rest}` };
  }
  const zone = amidDay(`${before} ${text}`, writer) ?? { toUtc: zoneOf(writer), rest: `${before} ${text}` };
  return zone === 'unknown' ? undefined : zone;
}

/** Turns the time on the writer's clocks into UTC. */
export function zoneOf({ timeZone }: Writer): Zone['toUtc'] {
  const zone = timeZone ? (byOffset(timeZone) ?? inRegion(timeZone, '')) : undefined;
  return typeof zone === 'object' ? zone.toUtc : (local) => local;
}

/** Among the numbers and names of a day, a dash separates and a word may be a month, so a zone must be plain. */
function amidDay(text: string, writer: Writer): Reading {
  const offset = PLAIN_OFFSET.exec(text)?.[0];
  if (offset) {
    const zone = byOffset(offset);
    return typeof zone === 'object' ? { ...zone, rest: text.replace(offset, ' ') } : zone;
  }
  const [name, region] = LOCAL_NAMES.find(([pattern]) => pattern.test(text)) ?? [];
  if (name && region) return inRegion(region, text.replace(name, ' '));
  const named = byRegion(text) ?? (SPEAKS_OF_TIME.test(text) ? byName(text, writer) : undefined);
  return typeof named === 'object' ? named : amongWords(text.match(CAPITALS) ?? [], text, writer);
}

/** Undefined if the text has no zone in this spelling. */
type Reading = Zone | 'unknown' | undefined;

function byOffset(text: string): Reading {
  const [offset, sign, hours, minutes = 0] = OFFSET.exec(text) ?? LATER_OFFSET.exec(text) ?? [];
  // In "14:05 - 29 Oct 2024" the dash only separates.
  if (!offset || /^ - \d\d?$/.test(offset)) return undefined;
  const east = (sign === '-' ? -1 : 1) * (Number(hours) + Number(minutes) / 60);
  const rest = text.replace(offset, ' ').replace(/\(.{0,160}\)|\[.{0,160}\]/, '');
  return Math.abs(east) <= 14 ? fixed(east, rest) : 'unknown';
}

function byRegion(text: string): Reading {
  const region = REGION.exec(text)?.[0];
  return region === undefined ? undefined : inRegion(region, text.replace(region, ''));
}

function byName(text: string, writer: Writer): Reading {
  if (!MAY_HOLD_NAME.test(text)) return undefined;
  const lower = folded(text);
  for (const language of new Set([languageOf(writer), 'en'])) {
    const [name, zone, season] = spelledZones(language).find(([known]) => lower.includes(known)) ?? [];
    const region = name && zone && inRegion(zone, lower.replace(name, ' '));
    if (typeof region !== 'object' || season === undefined) continue;
    return fixed((season - region.toUtc(season)) / 3_600_000, region.rest);
  }
  const [found, place = ''] = PLACE_TIME.exec(text) ?? COAST.exec(text) ?? [];
  if (!found || /\blocal$/i.test(place)) return undefined;
  const region = regionNamed(place.replace(/^(?:(?:[a-z]+|US) )+(?=[A-Z])/, ''));
  return region ? inRegion(region, text.replace(found, ' ')) : (byAbbreviation(text, writer) ?? 'unknown');
}

function byAbbreviation(text: string, writer: Writer): Reading {
  // Further on, only capitals tell a zone from a word such as "est" or "met".
  const words = [ABBREVIATION.exec(text)?.[1] ?? [], text.match(CAPITALS) ?? []].flat();
  // With a day still to come, it may be OCT or SAT.
  const isUnknown = words.some((word) => /^[A-Z]{2,4}T$/.test(word)) && !/\d/.test(text);
  return amongWords(words, text, writer) ?? (isUnknown ? 'unknown' : undefined);
}

function amongWords(words: readonly string[], text: string, writer: Writer): Reading {
  for (const word of words) {
    const rest = text.replace(word, ' ');
    const hours = hoursOf(word, placesOf(writer));
    if (hours !== undefined) return fixed(hours, rest);
    const region = REGIONS.get(word);
    if (region) return inRegion(region, rest);
  }
  return undefined;
}

function fixed(hours: number, rest: string): Zone {
  return { rest, toUtc: (local) => local - Math.round(hours * 3_600_000) };
}

const formats = new Map<string, Intl.DateTimeFormat>();

function inRegion(timeZone: string, rest: string): Zone | 'unknown' {
  let format = formats.get(timeZone.toLowerCase());
  try {
    format ??= new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  } catch {
    return 'unknown';
  }
  formats.set(timeZone.toLowerCase(), format);
  const offsetAt = (time: number) => {
    const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(format.format(time)) ?? [];
    return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000;
  };
  // The offset depends on the instant that is sought, so a first estimate is corrected once.
  return { rest, toUtc: (local) => local - offsetAt(local - offsetAt(local)) };
}
