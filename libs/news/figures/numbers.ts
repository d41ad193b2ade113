import { CURRENCY_SIGNS, type Lexicon, lexiconOf } from './lexicon.ts';
import { NUMERAL, type Numeral, readNumeral } from './numerals.ts';
import { isHedged, type NumberKind, roleOf } from './role.ts';

/** A number in a text. `start` and `end` enclose its digits and the words that scale it. */
export interface WrittenNumber extends Numeral {
  start: number;
  end: number;
  kind: NumberKind;
  /** Such as `percent`, `dollar` or `kilometer`. A count of anything else has none. */
  unit?: string;
  /** It follows "about", "more than" or the like. */
  hedged: boolean;
}

/** How far around a number its words are looked for, in characters. */
const REACH = 32;
/** More digits than this make a code, not a number. */
const LONGEST_NUMERAL = 24;
const UNSPACED = /^[\p{sc=Han}\p{sc=Hangul}\p{sc=Thai}\p{sc=Katakana}]/u;
/** Han numerals are also parts of ordinary words, such as 一起; before these, they count something. */
const HAN_COUNTED = /^[万萬亿億余餘多人名]/;

/**
 * The numbers of a text, in order: digits of any script, local separators, and words of scale.
 *
 * @example
 * readNumbers('1,5 Millionen Euro', 'de'); // [{ value: 1500000, unit: 'euro', ... }]
 */
export function readNumbers(text: string, lang: string): WrittenNumber[] {
  const numbers: WrittenNumber[] = [];
  let lastScale = 1;
  for (const match of text.matchAll(NUMERAL)) {
    const start = match.index;
    const digitsEnd = start + match[0].length;
    if (start < (numbers.at(-1)?.end ?? 0) || match[0].length > LONGEST_NUMERAL) continue;
    const lexicon = lexiconOf(lang);
    const before = text.slice(Math.max(0, start - REACH), start);
    const { scale, end } = readScales(text, digitsEnd, lexicon, /\p{Sc}\s?$/u.test(before));
    const after = text.slice(end, end + REACH);
    const numeral = readNumeral(match, lexicon.decimalMark);
    const value = Number((numeral.value * scale).toPrecision(15));
    const step = numeral.step * scale;

    // 1億2000万 and 1만 2000 are sums, each part smaller than the scale before it.
    const last = numbers.at(-1);
    const gap = last ? text.slice(last.end, start) : '';
    if (last && value < lastScale && /^ ?$/.test(gap) && UNSPACED.test(text.slice(last.end - 1))) {
      Object.assign(last, { value: last.value + value, step, end }, unitOf('', after, lexicon));
    } else if (!match.groups?.han || (value > 2 && HAN_COUNTED.test(text.slice(digitsEnd))) || value > 10) {
      const kind = scale > 1 ? 'quantity' : roleOf({ before, written: match[0], after, value }, lexicon);
      numbers.push({
        value,
        step,
        start,
        end,
        kind,
        hedged: isHedged(before, after),
        ...unitOf(before, after, lexicon),
      });
    }
    lastScale = scale;
  }
  return numbers;
}

/** Scales in a row multiply, as in "mil millones" and 万亿. */
function readScales(text: string, from: number, lexicon: Lexicon, isMoney: boolean) {
  let scale = 1;
  let end = from;
  for (;;) {
    const rest = text.slice(end, end + REACH);
    const gap = /^[\s余餘多]?/.exec(rest)?.[0].length ?? 0;
    const found = leadingWord(rest.slice(gap), lexicon.scales);
    // A lone letter is a scale in "$5m", and metres in "5m".
    if (!found || found.value < scale || (!isMoney && /^[a-z]$/.test(found.word))) return { scale, end };
    scale *= found.value;
    end += gap + found.word.length;
  }
}

function unitOf(before: string, after: string, lexicon: Lexicon): { unit?: string } {
  const sign = /(\p{Sc})\s?$/u.exec(before)?.[1] ?? /^\s?(\p{Sc})/u.exec(after)?.[1];
  if (sign) return { unit: CURRENCY_SIGNS[sign] ?? sign };
  if (/(%|百分之)$/.test(before)) return { unit: 'percent' };
  // A short word may come between, as in "millions de dollars" and "millions d'euros".
  const rest = after.replace(/^\.?\s*/, '');
  const found =
    leadingWord(rest, lexicon.units) ?? leadingWord(rest.replace(/^d(. |['’])/, ''), lexicon.units);
  return found ? { unit: found.value } : {};
}

/** The longest entry that the text begins with. A long word may carry a short ending, as Russian cases do. */
function leadingWord<T>(
  text: string,
  entries: ReadonlyMap<string, T>,
): { word: string; value: T } | undefined {
  const lower = text.toLowerCase();
  for (let length = lower.length; length > 0; length--) {
    const word = lower.slice(0, length);
    const value = entries.get(word);
    if (value === undefined) continue;
    const ending = /^[\p{L}\p{M}]*/u.exec(lower.slice(length))?.[0] ?? '';
    if (ending === '' || UNSPACED.test(word)) return { word, value };
    if (length >= (/[a-z]/.test(word) ? 4 : 3) && ending.length <= 2) return { word: word + ending, value };
  }
  return undefined;
}
