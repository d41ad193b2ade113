import { isQuantity, numbersIn, type WrittenNumber } from '../../language/numbers/index.ts';

/** Translators write numbers up to this one in words, and so they do round ones. */
const LARGEST_IN_WORDS = 31;

interface Reading extends WrittenNumber {
  isInDigits: boolean;
  /** Whether it ends in a word such as "million". */
  isScaled: boolean;
  /** Its digits without the zeros at either end, and then those of other ways to write it. */
  signs: string[];
}

const significant = (digits: string) => digits.replace(/^0+/, '').replace(/(?<!0)0+$/, '');

function readingsOf(text: string, lang: string): Reading[] {
  return numbersIn(text, lang).map((number) => {
    const { value, start, end } = number;
    const signs = [value.toFixed(6).replace('.', '')];
    // 15:00 is 3 pm, and the years of a decade or a season lose their century.
    if (!isQuantity(number) && value > 12 && value <= 24) signs.push(String(value - 12));
    if (value > 1900 && value < 2100) signs.push(String(value % 100));
    // 10.30 is 10:30, whose two parts are read as two numbers.
    if (!Number.isInteger(value)) signs.push(...String(value).split('.'));
    const written = text.slice(start, end);
    return {
      ...number,
      isInDigits: /\p{Nd}/u.test(written),
      isScaled: !/\p{Nd}$/u.test(written),
      signs: signs.map(significant),
    };
  });
}

/** The same digits are the same number, unless their sizes were surely understood on both sides, and differ. */
function areCounterparts(a: Reading, b: Reading): boolean {
  if (a.signs[0] !== b.signs[0]) return a.signs.some((sign) => b.signs.includes(sign));
  if (!isQuantity(a) || !isQuantity(b) || a.isScaled !== b.isScaled) return true;
  const ratio = Math.round(Math.max(a.value / b.value, b.value / a.value)) || 1;
  // "1.250" may have been taken for thousands on one side, and for a fraction on the other.
  return ratio === 1 || (ratio === 1000 && !(Number.isInteger(a.value) && Number.isInteger(b.value)));
}

const unmatched = (own: Reading[], others: Reading[]) =>
  own.filter((number) => number.isInDigits && !others.some((other) => areCounterparts(number, other)));

const isNeverInWords = ({ value, signs: [digits = ''] }: Reading) =>
  value > LARGEST_IN_WORDS && digits.length > 1;

/** Whether one number has become another, or one that nobody would write in words has come or gone. */
export function numbersDiffer(text: string, from: string, translation: string, to: string): boolean {
  const [before, after] = [readingsOf(text, from), readingsOf(translation, to)];
  const [lost, made] = [unmatched(before, after), unmatched(after, before)];
  return (lost.some(isQuantity) && made.some(isQuantity)) || [...lost, ...made].some(isNeverInWords);
}
