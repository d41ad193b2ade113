/** Hours east of Greenwich. Intl writes abbreviations but cannot read them. */
const ABBREVIATIONS: [hours: number, names: string][] = [
  [-11, 'SST'],
  [-10, 'HST'],
  [-9, 'AKST HDT'],
  [-8, 'PST AKDT'],
  [-7, 'MST PDT'],
  [-6, 'CST MDT'],
  [-5, 'EST CDT COT PET ECT'],
  [-4, 'AST EDT BOT CLT VET'],
  [-3.5, 'NST'],
  [-3, 'ADT ART BRT CLST UYT PYT'],
  [-2.5, 'NDT'],
  [-2, 'BRST'],
  [0, 'Z UT UTC GMT WET TU'],
  [1, 'CET MET MEZ BST WEST WAT'],
  [2, 'CEST CEDT MEST MESZ EET OEZ CAT SAST'],
  [3, 'EEST OESZ MSK МСК EAT TRT TSİ IDT'],
  [3.5, 'IRST'],
  [4, 'GST MSD AZT GET'],
  [4.5, 'AFT IRDT'],
  [5, 'PKT UZT'],
  [5.5, 'IST SLST'],
  [5.75, 'NPT'],
  [6, 'BDT BTT'],
  [6.5, 'MMT'],
  [7, 'ICT WIB'],
  [8, 'HKT SGT MYT PHT AWST WITA'],
  [9, 'JST KST WIT'],
  [9.5, 'ACST'],
  [10, 'AEST PGT'],
  [10.5, 'ACDT'],
  [11, 'AEDT'],
  [12, 'NZST FJT'],
  [13, 'NZDT'],
];

const HOURS = new Map(ABBREVIATIONS.flatMap(([hours, names]) => names.split(' ').map((n) => [n, hours])));

/** The abbreviations that several zones share, each meaning with the countries and languages that write it so. */
const MEANINGS: [name: string, hours: number, writers: string][] = [
  ['IST', 1, 'IE GB ga'],
  ['IST', 2, 'IL he'],
  ['IST', 5.5, 'IN LK'],
  ['CST', -6, 'US CA MX'],
  ['CST', -5, 'CU'],
  ['CST', 8, 'CN TW MO HK SG zh'],
  ['CST', 9.5, 'AU'],
  ['CDT', -4, 'CU'],
  ['CDT', 10.5, 'AU'],
  ['EST', 10, 'AU'],
  ['EDT', 11, 'AU'],
  ['WST', 8, 'AU'],
  ['PST', -8, 'US CA MX'],
  ['PST', 5, 'PK ur'],
  ['PST', 8, 'PH fil tl'],
  ['AST', -4, 'US CA PR DO'],
  ['AST', 3, 'SA QA KW BH IQ YE JO ar'],
  ['BST', 1, 'GB'],
  ['BST', 6, 'BD bn'],
  ['SST', 8, 'SG'],
  ['NST', 5.75, 'NP ne'],
  ['AMT', -4, 'BR pt'],
  ['AMT', 4, 'AM hy'],
];

const LOCAL_HOURS = new Map(
  MEANINGS.flatMap(([name, hours, writers]) => writers.split(' ').map((by) => [`${by} ${name}`, hours])),
);

/** The hours that an abbreviation stands for: to the first of the `writers` who has a meaning for it, else to most. */
export function hoursOf(word: string, writers: readonly string[]): number | undefined {
  const writer = writers.find((by) => LOCAL_HOURS.has(`${by} ${word}`));
  return writer ? LOCAL_HOURS.get(`${writer} ${word}`) : HOURS.get(word.toUpperCase());
}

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

/** How newsrooms name their own time. Intl has only the official names. */
export const LOCAL_NAMES: [name: RegExp, zone: string][] = [
  [/(北京|香港|[台臺][北灣湾])[时時][间間]/, 'Asia/Shanghai'],
  [/日本[时時][间間]/, 'Asia/Tokyo'],
  [/한국 ?시[간각]/, 'Asia/Seoul'],
  [/по московскому времени|по москве/i, 'Europe/Moscow'],
  [/за київським часом/i, 'Europe/Kyiv'],
  [/بتوقيت مكة( المكرمة)?/, 'Asia/Riyadh'],
  [/به وقت تهران/, 'Asia/Tehran'],
];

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

type SpelledZone = [name: string, zone: string, season: number];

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
