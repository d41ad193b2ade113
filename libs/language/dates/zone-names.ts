/** A winter's day and a summer's, on either side of the equator. */
const SEASONS = [Date.UTC(2024, 0, 15), Date.UTC(2024, 6, 15)];

/** English names that leave daylight saving open. Intl has them too, but does not say whose rules they follow. */
const GENERIC = new Map([
  ['atlantic', 'America/Halifax'],
  ['eastern', 'America/New_York'],
  ['central', 'America/Chicago'],
  ['mountain', 'America/Denver'],
  ['pacific', 'America/Los_Angeles'],
  ['alaska', 'America/Anchorage'],
  ['hawaii', 'Pacific/Honolulu'],
  ['western european', 'Europe/Lisbon'],
  ['central european', 'Europe/Paris'],
  ['eastern european', 'Europe/Athens'],
  ['uk', 'Europe/London'],
  ['beijing', 'Asia/Shanghai'],
]);

/** A name as it is compared: in lower case, with one kind of apostrophe, and as long as it was. */
export const folded = (text: string): string => text.replace(/[’ʼ]/g, "'").replace(/İ/g, 'i').toLowerCase();

let cities: Map<string, string> | undefined;

/** The zone of a name such as "Eastern" or "New York", as it stands before "time". */
export function regionNamed(name: string): string | undefined {
  cities ??= new Map(
    Intl.supportedValuesOf('timeZone').map((zone) => [
      folded(zone.replace(/^.*\//, '').replaceAll('_', ' ')),
      zone,
    ]),
  );
  return GENERIC.get(folded(name)) ?? cities.get(folded(name));
}

export type SpelledZone = [name: string, zone: string, season: number];

const byLanguage = new Map<string, SpelledZone[]>();

/** Names such as "Eastern Standard Time", the longest first, each with a zone and a day on which it goes by that. */
export function spelledZones(lang = 'en'): SpelledZone[] {
  const [locale = 'en'] = /^[a-z]{2,3}$/.test(lang) ? Intl.DateTimeFormat.supportedLocalesOf(lang) : [];
  const known = byLanguage.get(locale) ?? listZones(locale);
  byLanguage.set(locale, known);
  return known;
}

function listZones(locale: string): SpelledZone[] {
  const found = new Map<string, SpelledZone>();
  for (const timeZone of ['UTC', ...Intl.supportedValuesOf('timeZone')]) {
    const format = new Intl.DateTimeFormat(locale, { timeZone, timeZoneName: 'long' });
    for (const season of SEASONS) {
      const written = format.formatToParts(season).find(({ type }) => type === 'timeZoneName')?.value ?? '';
      const name = folded(written.normalize('NFKC').replace(/\p{Pd}/gu, '-'));
      if (/^\P{Nd}{4,}$/u.test(name) && !found.has(name)) found.set(name, [name, timeZone, season]);
    }
  }
  return [...found.values()].sort(([a], [b]) => b.length - a.length);
}
