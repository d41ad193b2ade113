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

/** What an abbreviation means instead, to the writers of one language. */
const LOCAL_HOURS = new Map([
  ['zh CST', 8],
  ['he IST', 2],
  ['ar AST', 3],
  ['bn BST', 6],
]);

/** Abbreviations that leave daylight saving open. */
const REGIONS = new Map([
  ['ET', 'America/New_York'],
  ['CT', 'America/Chicago'],
  ['MT', 'America/Denver'],
  ['PT', 'America/Los_Angeles'],
]);

const OFFSET = /^[ ,(]*(?:[A-Z]{1,5} ?)?([+-]) ?(\d{1,2}?)(?::?([0-5]\d)(?::00)?)?(?![\d/.:-])/i;
const REGION = /\b[A-Z][a-z]+(?:\/[A-Z][A-Za-z_-]+)+/;
const ABBREVIATION = /^[ ,.(]*(\p{L}{1,5})(?!\p{L})/u;

export interface Zone {
  /** Turns the time on the zone's clocks into UTC. */
  toUtc(local: number): number;
  /** The text without the zone. */
  rest: string;
}

/** Reads the zone from what follows a time of day: UTC if there is none, undefined if it is unknown. */
export function takeZone(text: string, lang: string | undefined): Zone | undefined {
  const [offset, sign, hours, minutes = 0] = OFFSET.exec(text) ?? [];
  // In "14:05 - 29 Oct 2024" the dash only separates.
  if (offset && !/^ - \d\d?$/.test(offset)) {
    const east = (sign === '-' ? -1 : 1) * (Number(hours) + Number(minutes) / 60);
    const rest = text.slice(offset.length).replace(/\(.*\)|\[.*\]/, '');
    return Math.abs(east) <= 14 ? fixed(east, rest) : undefined;
  }

  const [found = '', word = ''] = ABBREVIATION.exec(text) ?? [];
  const region = REGION.exec(text)?.[0];
  if (region) return inRegion(region, text.replace(region, ''));
  const rest = text.slice(found.length);
  const known = LOCAL_HOURS.get(`${lang} ${word}`) ?? HOURS.get(word.toUpperCase());
  // An offset that has lost its plus sign to URL decoding.
  if (/^ 0000$/.test(text)) return fixed(0, '');
  if (known !== undefined) return fixed(known, rest);
  const regionOfWord = REGIONS.get(word);
  if (regionOfWord) return inRegion(regionOfWord, rest);
  return /^[A-Z]{2,4}T$/.test(word) && !/\d/.test(rest) ? undefined : fixed(0, text);
}

function fixed(hours: number, rest: string): Zone {
  return { rest, toUtc: (local) => local - Math.round(hours * 3_600_000) };
}

const formats = new Map<string, Intl.DateTimeFormat>();

function inRegion(timeZone: string, rest: string): Zone | undefined {
  let format = formats.get(timeZone.toLowerCase());
  try {
    format ??= new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  } catch {
    return undefined;
  }
  formats.set(timeZone.toLowerCase(), format);
  const offsetAt = (time: number) => {
    const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(format.format(time)) ?? [];
    return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000;
  };
  // The offset depends on the instant that is sought, so a first estimate is corrected once.
  return { rest, toUtc: (local) => local - offsetAt(local - offsetAt(local)) };
}
