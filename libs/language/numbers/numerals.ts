/** A number as it is written, before any word that scales it. */
export interface Numeral {
  value: number;
  /** The place of its last digit that is not padding: 100 for "1,200", 0.1 for "9.3". */
  step: number;
}

const GROUPED = String.raw`\d{1,3}(?<group>[.,'’٬， \u00a0\u2009\u202f])\d{3}(?:\k<group>\d{3})*(?!\d)`;
const GROUPED_IN_INDIA = String.raw`\d{1,2}(?:,\d\d)+,\d{3}(?!\d)`;
const DIGITS = String.raw`(?<whole>${GROUPED_IN_INDIA}|${GROUPED}|\d+)(?:[.,٫．](?<fraction>\d+))?`;
const HAN_DIGITS = '〇一二三四五六七八九';
const HAN_PLACES = '十百千';
const HAN = `(?<han>[${HAN_DIGITS}${HAN_PLACES}零两兩]+)`;

export const NUMERAL = new RegExp(`${DIGITS}|${HAN}`.replaceAll('\\d', '\\p{Nd}'), 'gu');

/** Reads a match of `NUMERAL`. `decimalMark` settles "1,234", which is either a thousand or about one. */
export function readNumeral(match: RegExpExecArray, decimalMark: string | undefined): Numeral {
  const { whole = '', group, fraction, han } = match.groups ?? {};
  if (han) return wholeNumeral(readHan(han));
  const digits = toDigits(whole);
  if (fraction) return decimalNumeral(digits, toDigits(fraction));
  const oneMark = group !== undefined && '.,'.includes(group) && digits.length <= 6;
  // Nobody pads a fraction with zeros, so "28.500" is thousands even in English.
  const isFraction = digits.startsWith('0') || (group === decimalMark && !digits.endsWith('0'));
  if (oneMark && isFraction) return decimalNumeral(digits.slice(0, -3), digits.slice(-3));
  return wholeNumeral(Number(digits));
}

function decimalNumeral(whole: string, fraction: string): Numeral {
  return { value: Number(`${whole}.${fraction}`), step: 10 ** -fraction.length };
}

export function wholeNumeral(value: number): Numeral {
  return { value, step: 10 ** (/[1-9](0*)$/.exec(String(value))?.[1]?.length ?? 0) };
}

function toDigits(written: string): string {
  return (written.match(/\p{Nd}/gu) ?? []).map(digitValue).join('');
}

/** Unicode keeps each script's digits together, from zero up. */
function digitValue(digit: string): number {
  const code = digit.codePointAt(0) ?? 0;
  let zero = code;
  while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
  return (code - zero) % 10;
}

/** Both 二〇二四, digit by digit, and 三百零五, with places. */
function readHan(written: string): number {
  let total = 0;
  let digits = 0;
  for (const character of written.replace(/[两兩]/g, '二').replaceAll('零', '〇')) {
    const place = HAN_PLACES.indexOf(character);
    if (place < 0) {
      digits = digits * 10 + HAN_DIGITS.indexOf(character);
    } else {
      total += (digits || 1) * 10 ** (place + 1);
      digits = 0;
    }
  }
  return total + digits;
}
