import { type Hedge, hedgeOf } from './hedges.ts';
import { CURRENCY_SIGNS, type Lexicon, lexiconOf } from './lexicon.ts';
import { NUMERAL, type Numeral, readNumeral } from './numerals.ts';
import { type NumberKind, quantityKind, roleOf } from './role.ts';
import { spelledIn } from './spelled.ts';

/** A number in a text. `start` and `end` enclose its digits and the words that scale it. */
export interface WrittenNumber extends Numeral {
  start: number;
  end: number;
  kind: NumberKind;
  /** Such as `percent`, `dollar` or `kilometer`. A count of anything else has none. */
  unit?: string;
  /** It follows "about", "more than" or the like. */
  hedged: Hedge | undefined;
  /** It may well be no number, as "un" and 一人 are. */
  doubtful?: true;
}

/** How far around a number its words are looked for, in characters. */
const REACH = 32;
/** More digits than this make a code, not a number. */
const LONGEST_NUMERAL = 24;
const UNSPACED = /^[\p{sc=Han}\p{sc=Hangul}\p{sc=Thai}\p{sc=Katakana}]/u;
const SIGN_BEFORE = /(R\$|\bRs|\p{Sc})\.?\s?$/u;
/** Han numerals are also parts of ordinary words, such as 一起; before these, they count something. */
const HAN_COUNTED = /^[万萬亿億余餘多人名]/;

/**
 * The numbers of a text, in order: digits of any script, local separators, words for numbers, and words of scale.
 * A lone "one" is left out, since it is mostly an article or a pronoun, unless `withDoubtful` asks for it.
 *
 * @example
 * numbersIn('1,5 Millionen Euro', 'de'); // [{ value: 1500000, kind: 'money', unit: 'euro', ... }]
 */
export function numbersIn(text: string, lang: string, { withDoubtful = false } = {}): WrittenNumber[] {
  const numbers: WrittenNumber[] = [];
  let lastScale = 1;
  for (const { start, end: wordsEnd, form, ...numeral } of numeralsIn(text, lang)) {
    const last = numbers.at(-1);
    if (start < (last?.end ?? 0)) continue;
    const lexicon = lexiconOf(lang);
    const before = text.slice(Math.max(0, start - REACH), start);
    const { scale, end } = readScales(text, wordsEnd, lexicon, SIGN_BEFORE.test(before));
    const after = text.slice(end, end + REACH);
    const value = Number((numeral.value * scale).toPrecision(15));
    const step = numeral.step * scale;
    const isCounted = HAN_COUNTED.test(text.charAt(wordsEnd));
    const doubtful = form === 'words' ? value === 1 : form === 'han' && value <= (isCounted ? 2 : 10);

    if (
      last &&
      value < lastScale &&
      last.value % lastScale === 0 &&
      isNextPart(text, last.end, start, scale > 1 || value >= lastScale / 10)
    ) {
      const unit = last.unit ?? unitOf('', after, lexicon);
      Object.assign(
        last,
        { value: last.value + value, step, end, kind: quantityKind(unit) },
        unit && { unit },
      );
    } else if (last?.unit === 'yen' && text.slice(last.end, start) === '円' && after.startsWith('銭')) {
      // A sen is a hundredth.
      Object.assign(last, { value: Number((last.value + value / 100).toFixed(2)), step: 0.01, end: end + 1 });
    } else if (!doubtful || (withDoubtful && (form === 'words' || isCounted))) {
      const unit = unitOf(before, after, lexicon);
      const written = text.slice(start, wordsEnd);
      const kind = scale > 1 ? quantityKind(unit) : roleOf({ before, written, after, value, unit }, lexicon);
      numbers.push({
        value,
        step,
        start,
        end,
        kind,
        hedged: hedgeOf(before, after),
        ...(unit && { unit }),
        ...(doubtful && { doubtful }),
      });
    } else {
      lastScale = 1;
      continue;
    }
    lastScale = scale;
  }
  return numbers;
}

/** Whether it counts or measures something. */
export function isQuantity({ kind }: WrittenNumber): boolean {
  return kind === 'count' || kind === 'measure' || kind === 'money' || kind === 'percentage';
}

type Found = Numeral & { start: number; end: number; form: 'digits' | 'han' | 'words' };

function numeralsIn(text: string, lang: string): Found[] {
  const found = spelledIn(text, lang).map((number): Found => ({ ...number, form: 'words' }));
  for (const match of text.matchAll(NUMERAL)) {
    if (match[0].length > LONGEST_NUMERAL) continue;
    // 数十 is "dozens".
    if (match.groups?.han && /[数數几幾]/.test(text.charAt(match.index - 1))) continue;
    const numeral = readNumeral(match, lexiconOf(lang).decimalMark);
    const form = match.groups?.han ? 'han' : 'digits';
    found.push({ ...numeral, start: match.index, end: match.index + match[0].length, form });
  }
  return found.sort((a, b) => a.start - b.start);
}

/** 1億2000万 and "129 mld 788 mln" are sums, but "$5 million 20 years ago" is none. */
function isNextPart(text: string, lastEnd: number, start: number, isLarge: boolean): boolean {
  const gap = text.slice(lastEnd, start);
  if (UNSPACED.test(text.charAt(lastEnd - 1))) return /^ ?$/.test(gap);
  return /^ [وו]-? ?$/.test(gap) || (isLarge && /^\.?\s$/.test(gap));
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

function unitOf(before: string, after: string, lexicon: Lexicon): string | undefined {
  const sign = SIGN_BEFORE.exec(before)?.[1] ?? /^\s?(\p{Sc})(?!\s?\p{Nd})/u.exec(after)?.[1];
  if (sign) return CURRENCY_SIGNS[sign] ?? sign;
  if (/(%|百分之|yüzde )$/.test(before)) return 'percent';
  // A short word may come between, as in "millions de dollars" and "millions d'euros".
  const rest = after.replace(/^\.?\s*/, '');
  const found =
    leadingWord(rest, lexicon.units) ?? leadingWord(rest.replace(/^d(. |['’])/, ''), lexicon.units);
  return found?.value;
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
    if (ending === '' || UNSPACED.test(word) || !/\p{L}/u.test(word)) return { word, value };
    if (length >= (/[a-z]/.test(word) ? 4 : 3) && ending.length <= 2) return { word: word + ending, value };
  }
  return undefined;
}
