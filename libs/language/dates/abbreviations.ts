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
